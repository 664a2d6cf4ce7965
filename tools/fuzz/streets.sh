#!/bin/sh
# A small map with something of everything, with and without bounds, and as a town.
set -eu
cat >"$1/a.osm" <<'END'
<osm>
<bounds minlat="48" minlon="11" maxlat="48.008" maxlon="11.008"/>
<node id="1" lat="48.004" lon="10.999"/>
<node id="2" lat="48.004" lon="11.004"><tag k="highway" v="traffic_signals"/></node>
<node id="3" lat="48.004" lon="11.009"/>
<node id="4" lat="48.009" lon="11.004"/>
<node id="5" lat="48.002" lon="11.004"><tag k="barrier" v="bollard"/></node>
<node id="6" lat="48.001" lon="11.002"><tag k="highway" v="bus_stop"/></node>
<node id="7" lat="48.003" lon="11.001"/>
<way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="primary"/><tag k="lanes" v="3"/></way>
<way id="2"><nd ref="2"/><nd ref="3"/><tag k="highway" v="trunk"/><tag k="name" v="A"/></way>
<way id="3"><nd ref="4"/><nd ref="2"/><nd ref="5"/><nd ref="6"/><tag k="highway" v="road"/></way>
<way id="4"><nd ref="1"/><nd ref="4"/><nd ref="3"/><tag k="natural" v="coastline"/></way>
<way id="5"><nd ref="5"/><nd ref="6"/><nd ref="7"/><nd ref="5"/><tag k="building" v="yes"/></way>
<relation id="1"><member type="way" ref="4" role="outer"/><member type="way" ref="5" role="inner"/>
<tag k="type" v="multipolygon"/><tag k="natural" v="wood"/></relation>
<relation id="2"><member type="way" ref="1" role="from"/><member type="node" ref="2" role="via"/>
<member type="way" ref="2" role="to"/><tag k="type" v="restriction"/>
<tag k="restriction" v="only_straight_on"/></relation>
</osm>
END
grep -v '<bounds' "$1/a.osm" >"$1/b.osm"
"$GRIDTOWN" show "$1/a.osm" >"$1/a.town"

<?xml version="1.0" encoding="UTF-8"?>
<!-- Our two are kinds of plain text, so that text editors still offer to open them.
     Recordings have no type, because installers end in .run too. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-gridtown-town">
    <comment>Gridtown scenario</comment>
    <comment xml:lang="de">Gridtown-Szenario</comment>
    <sub-class-of type="text/plain"/>
    <icon name="gridtown"/>
    <glob pattern="*.town"/>
  </mime-type>
  <mime-type type="text/x-gridtown-dice">
    <comment>Gridtown dice game</comment>
    <comment xml:lang="de">Gridtown-Würfelspiel</comment>
    <sub-class-of type="text/plain"/>
    <icon name="gridtown"/>
    <glob pattern="*.dice"/>
  </mime-type>
  <mime-type type="application/x-osm+xml">
    <comment>OpenStreetMap data</comment>
    <comment xml:lang="de">OpenStreetMap-Daten</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.osm"/>
  </mime-type>
</mime-info>

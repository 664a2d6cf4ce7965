# make install    the program, its manual and its desktop files, under DESTDIR and PREFIX
# make uninstall  remove them again
# make dist       the sources, as build/gridtown-VERSION.tar.gz
# make deb        a Debian package, as build/gridtown_VERSION_ARCHITECTURE.deb

PREFIX ?= /usr/local

# The paths travel in the environment, where spaces and quotes do no harm.
install uninstall: export PREFIX := $(PREFIX)
install uninstall: export DESTDIR := $(DESTDIR)

.PHONY: install uninstall dist deb
install: $(BUILD)/gridtown
	@tools/package/install.sh install $<

uninstall:
	@tools/package/install.sh uninstall

dist:
	@tools/package/dist.sh $(BUILD)

deb: $(BUILD)/gridtown
	@tools/package/deb.sh $< $(BUILD)

PREFIX ?= /usr/local
LIBDIR = $(PREFIX)/lib
INCLUDEDIR = $(PREFIX)/include
MANDIR = $(PREFIX)/share/man
DIST = ptview-$(VERSION).tar.gz

INSTALL_VARIABLES = DESTDIR='$(DESTDIR)' PREFIX='$(PREFIX)' LIBDIR='$(LIBDIR)' \
	INCLUDEDIR='$(INCLUDEDIR)' MANDIR='$(MANDIR)' BUILD='$(BUILD)' VERSION='$(VERSION)' \
	SONAME='$(PTREC_SONAME)' PLUGINS='$(PLUGINS)'
DIST_FILES = Makefile README.md recorder tui common tests man \
	.ci .make .clang-format .clang-tidy .gitignore

.PHONY: install uninstall dist

install: all
install uninstall:
	@$(INSTALL_VARIABLES) .make/install $@

dist:
	tar --create --gzip --file='$(DIST)' --transform='s|^|ptview-$(VERSION)/|S' --sort=name \
		--owner=0 --group=0 --numeric-owner --exclude-backups $(DIST_FILES)

# `make install [PREFIX=/usr/local] [DESTDIR=...]`, `make uninstall` and `make dist`.
PREFIX ?= /usr/local

.PHONY: install uninstall dist installable
# Nothing can be added to an installed copy later, so mk/setup.mk offers this goal more than `all`.
installable: all
install dist: installable

install uninstall:
	@BUILD=$(BUILD) packaging/install.sh $@ $(call quoted,$(patsubst ~%,$(HOME)%,$(PREFIX))) \
	    $(call quoted,$(DESTDIR))

dist:
	@BUILD=$(BUILD) packaging/dist.sh

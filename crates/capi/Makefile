# Builds and installs the C library on Linux: make install PREFIX=/usr/local

PREFIX ?= /usr/local
CARGO_TARGET_DIR ?= ../../target
BUILT := $(CARGO_TARGET_DIR)/lto
VERSION := $(shell cargo pkgid | sed 's/.*@//')
DEST := $(DESTDIR)$(PREFIX)

.PHONY: build install header

build:
	cargo build --profile lto --locked --lib --package bitply-capi $(CARGO_FLAGS)

install: build
	install -d "$(DEST)/include" "$(DEST)/lib/pkgconfig"
	install -m 644 include/bitply.h "$(DEST)/include"
	install -m 644 "$(BUILT)/libbitply_c.a" "$(DEST)/lib"
	install -m 755 "$(BUILT)/libbitply_c.so" "$(DEST)/lib"
	sed 's/@VERSION@/$(VERSION)/' bitply.pc.in > "$(DEST)/lib/pkgconfig/bitply.pc"

header:
	cbindgen --quiet --output include/bitply.h

# Builds ../bundle into a program. The depfile names all that the bundle read, so nothing is listed here.
CLANG ?= clang

hash: hash.ll
	$(CLANG) -O2 $< -lm -o $@

hash.ll:
	assay emit ../bundle --entry main -o $@ --depfile hash.d

-include hash.d

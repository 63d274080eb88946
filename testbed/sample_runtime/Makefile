# Open MPI's wrapper may name a compiler that is not installed.
export OSHMEM_CXX ?= $(CXX)

# Aligned functions keep a change in one file from moving the speed of another's code.
CXXFLAGS = -std=c++17 -O2 -g -fPIC -falign-functions=64 -Wall -Wextra -Werror
OBJECTS = $(patsubst %.cpp,%.o,$(sort $(wildcard src/*.cpp)))

libsampleshmem.so: $(OBJECTS)
	oshcxx -shared -o $@ $(OBJECTS)

%.o: %.cpp
	oshcxx $(CXXFLAGS) -c -o $@ $<

install: libsampleshmem.so
	mkdir -p "$(PREFIX)/bin" "$(PREFIX)/lib"
	cp libsampleshmem.so "$(PREFIX)/lib"
	install bin/oshcxx "$(PREFIX)/bin"
	ln -s "$$(command -v oshcxx)" "$(PREFIX)/lib/oshcxx"
	ln -s "$$(command -v oshrun)" "$(PREFIX)/bin/oshrun"

.PHONY: install

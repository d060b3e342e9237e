# make          builds build/rmrender, and installs nothing
# make setup    installs the Debian or Ubuntu packages that the build, the tests and the program need
# make demo     renders a landscape to build/demo.png
# make test     runs the tests
# make bench    times the program beside POV-Ray (it needs the packages povray and time), and
#               make bench-terrain times only the landscapes
# make lint     runs clang-format, clang-tidy and shellcheck (make setup-lint installs them)
# make install  installs under DESTDIR and PREFIX, and make uninstall removes it again
# make dist     packs the sources, and make deb makes a Debian package; both go to build/

BUILD ?= build
CFLAGS ?= -O2 -g
PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/^.define VERSION "\(.*\)"/\1/p' src/cli/options.h)
GENERATED := $(BUILD)/gen

RUNTIME_PACKAGES := libegl1 libegl-mesa0 libgl1-mesa-dri
PACKAGES := gcc libc6-dev make flex bison python3-glad libpng-dev libisal-dev libcglm-dev \
	libxxhash-dev libfreetype-dev libglu1-mesa-dev libembree-dev \
	libjpeg-dev libgif-dev libtiff-dev libnetpbm-dev libstb-dev libsquish-dev libtinyexr-dev \
	$(RUNTIME_PACKAGES) povray-includes libcmocka-dev parallel git dpkg-dev
LINT_PACKAGES := clang-format clang-tidy shellcheck groff-base

# Terrain must come out the same on every machine, so no multiply may be fused with an add.
LANGUAGE := -std=c11 -D_GNU_SOURCE -ffp-contract=off -fno-math-errno -fno-trapping-math \
	-fopenmp-simd -pthread
INCLUDES := -Isrc -isystem $(GENERATED) -isystem $(GENERATED)/glad/include -isystem /usr/include/freetype2
WARNINGS := -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wstrict-prototypes -Wmissing-prototypes
# Not worked out until it is needed, since make setup may only just have installed it.
EMBREE = $(shell test -d /usr/include/embree4 && echo embree4 || echo embree3)
IMAGE_LIBRARIES := -lpng -ljpeg -lgif -ltiff -lnetpbm -lstb -lsquish -ltinyexr
LDLIBS = $(IMAGE_LIBRARIES) -lisal -lfreetype -lGLU -l$(EMBREE) -lm -ldl

SOURCES := $(wildcard src/*/*.c src/*/*/*.c)
SHADERS := $(wildcard shaders/*) $(wildcard src/pattern/*.glsl)
GENERATED_SOURCES := $(addprefix $(GENERATED)/,parser.c scanner.c embedded.c glad/src/gl.c glad/src/egl.c)
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(GENERATED_SOURCES:.c=.o)
LIBRARY := $(BUILD)/librmrender.a

TEST_SOURCES := $(wildcard tests/*.c)
TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/test_*.c))

.PHONY: all setup setup-lint packages demo test bench bench-terrain lint install uninstall dist deb clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(BUILD)/rmrender

$(BUILD)/rmrender: $(BUILD)/src/cli/main.o $(LIBRARY)
	$(CC) $(CFLAGS) $(LDFLAGS) -pthread -o $@ $^ $(LDLIBS)

$(LIBRARY): $(filter-out %/main.o,$(OBJECTS))
	rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/%.o: %.c | $(GENERATED)/parser.c $(GENERATED)/glad/src/gl.c
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(INCLUDES) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MD -MP -c -o $@ $<

$(GENERATED)/%.o: $(GENERATED)/%.c | $(GENERATED)/parser.c $(GENERATED)/glad/src/gl.c
	$(CC) $(LANGUAGE) $(INCLUDES) $(CPPFLAGS) $(CFLAGS) -MD -MP -c -o $@ $<

$(GENERATED)/parser.c: grammar/parser.y | packages
	bison -Wall -d -o $@ $<
$(GENERATED)/parser.h: $(GENERATED)/parser.c ;

$(GENERATED)/scanner.c: grammar/scanner.l | packages
	flex -o $@ $<

# Prints a file as C string literals.
AS_STRING := sed 's/[\\"?]/\\&/g; s/.*/"&\\n"/'

$(GENERATED)/embedded.c: $(SHADERS) src/golden/report.css src/golden/report.js | packages
	{ echo '#include "gl/program.h"'; echo 'const ShaderFile SHADER_FILES[] = {'; \
	  for file in $(SHADERS); do echo "{\"$${file##*/}\","; $(AS_STRING) "$$file"; echo '},'; done; \
	  echo '{0}};'; \
	  echo 'const char REPORT_CSS[] ='; $(AS_STRING) src/golden/report.css; echo ';'; \
	  echo 'const char REPORT_JS[] ='; $(AS_STRING) src/golden/report.js; echo ';'; } >$@

EGL_EXTENSIONS := EGL_EXT_device_base,EGL_EXT_device_enumeration,EGL_EXT_device_query,EGL_EXT_platform_base,EGL_EXT_platform_device,EGL_KHR_no_config_context
$(GENERATED)/glad/src/gl.c: | packages
	glad --quiet --reproducible --out-path $(GENERATED)/glad --api egl=1.5 --extensions $(EGL_EXTENSIONS) c --loader
	glad --quiet --reproducible --out-path $(GENERATED)/glad --api gl:core=4.5 --extensions '' c
$(GENERATED)/glad/src/egl.c: $(GENERATED)/glad/src/gl.c ;

# Names the package behind a missing program or header.
need_program = command -v $(1) >/dev/null || { echo "$(1) is missing: install $(2), or run make setup" >&2; exit 1; }
need_header = $(CC) $(INCLUDES) $(CPPFLAGS) -E -include $(1) -x c /dev/null >/dev/null 2>&1 || \
	{ echo "$(1) is missing: install $(2), or run make setup" >&2; exit 1; }

packages: | $(filter setup,$(MAKECMDGOALS))
	@$(call need_program,$(firstword $(CC)),gcc)
	@$(call need_program,flex,flex)
	@$(call need_program,bison,bison)
	@$(call need_program,glad,python3-glad)
	@glad --help 2>&1 | grep -q '{c,rust}' || { echo "glad is too old: version 2 is needed" >&2; exit 1; }
	@$(call need_header,png.h,libpng-dev)
	@$(call need_header,jpeglib.h,libjpeg-dev)
	@$(call need_header,gif_lib.h,libgif-dev)
	@$(call need_header,tiffio.h,libtiff-dev)
	@$(call need_header,netpbm/pam.h,libnetpbm-dev)
	@$(call need_header,stb/stb_image.h,libstb-dev)
	@$(call need_header,squish.h,libsquish-dev)
	@$(call need_header,tinyexr.h,libtinyexr-dev)
	@$(call need_header,isa-l/igzip_lib.h,libisal-dev)
	@$(call need_header,cglm/types.h,libcglm-dev)
	@$(call need_header,xxhash.h,libxxhash-dev)
	@$(call need_header,ft2build.h,libfreetype-dev)
	@$(call need_header,GL/glu.h,libglu1-mesa-dev)
	@$(call need_header,$(EMBREE)/rtcore.h,libembree-dev)
	@mkdir -p $(GENERATED)

# Leaves apt alone when it has nothing to do.
install_packages = [ "$$(dpkg-query -W -f '$${Status}\n' $(1) 2>/dev/null | grep -c 'ok installed')" -ge $(words $(1)) ] || { \
	sudo=$$([ "$$(id -u)" = 0 ] || echo sudo); $$sudo apt-get update && \
	$$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $(1); }

setup:
	@$(call install_packages,$(PACKAGES))

setup-lint:
	@$(call install_packages,$(LINT_PACKAGES))

demo: $(BUILD)/rmrender
	$(BUILD)/rmrender scenes/alps.rms --size 1920x1080 -o $(BUILD)/demo.png
	@echo "Wrote $(BUILD)/demo.png"

$(BUILD)/tests/test_%: $(BUILD)/tests/test_%.o $(BUILD)/tests/support.o $(BUILD)/tests/drawing.o $(LIBRARY)
	$(CC) $(CFLAGS) $(LDFLAGS) -pthread -o $@ $^ -lcmocka $(LDLIBS)

test: $(BUILD)/rmrender $(TESTS)
	@tests/run $(BUILD) $(SUITES)

bench: bench-terrain
	@tests/benchmarks/run $(BUILD)/rmrender $(SCENES)

bench-terrain: $(BUILD)/rmrender
	@$(if $(SCENES),,tests/benchmarks/terrain $<)

C_FILES := $(SOURCES) $(TEST_SOURCES) $(wildcard src/*/*.h src/*/*/*.h tests/*.h)

lint: $(patsubst %.c,$(BUILD)/%.tidy,$(SOURCES) $(TEST_SOURCES))
	clang-format --dry-run --Werror $(C_FILES) $(SHADERS)
	shellcheck --external-sources --shell=bash .ci/run tests/run tests/benchmarks/run tests/benchmarks/terrain tests/*.sh src/cli/completion.bash
	! groff -man -ww -z man/* 2>&1 | grep .

# The object file stands in for the headers that its source reads.
$(BUILD)/%.tidy: %.c $(BUILD)/%.o .clang-tidy
	clang-tidy --quiet $< -- $(LANGUAGE) $(INCLUDES) >$@ 2>&1 || { cat $@; exit 1; }

# Each installed file, as SOURCE:MODE:PLACE.
INSTALLED := $(BUILD)/rmrender:755:bin/rmrender man/rmrender.1:644:share/man/man1/rmrender.1 \
	man/rmrender-scene.5:644:share/man/man5/rmrender-scene.5 \
	docs/compatibility.md:644:share/doc/rmrender/compatibility.md \
	docs/terrain.md:644:share/doc/rmrender/terrain.md \
	src/cli/completion.bash:644:share/bash-completion/completions/rmrender
part = $(word $(1),$(subst :, ,$(2)))

install: $(BUILD)/rmrender
	$(foreach file,$(INSTALLED),install -D -m $(call part,2,$(file)) $(call part,1,$(file)) "$(DESTDIR)$(PREFIX)/$(call part,3,$(file))" &&) true

uninstall:
	rm -f $(foreach file,$(INSTALLED),"$(DESTDIR)$(PREFIX)/$(call part,3,$(file))")

dist:
	@mkdir -p $(BUILD)
	tar -czf $(BUILD)/rmrender-$(VERSION).tar.gz --sort=name --owner=0 --group=0 --transform 's,^,rmrender-$(VERSION)/,' \
	  --exclude='*.new.png' --exclude='*.diff.png' \
	  Makefile README.md .ci .clang-format .clang-tidy .gitignore docs grammar man scenes shaders src tests

# libEGL is loaded at run time, so dpkg-shlibdeps cannot see that it is needed.
STAGE := $(BUILD)/deb
deb: $(BUILD)/rmrender
	rm -rf $(STAGE)
	$(MAKE) install DESTDIR=$(STAGE)/root PREFIX=/usr
	strip $(STAGE)/root/usr/bin/rmrender
	gzip -9n $(STAGE)/root/usr/share/man/*/*
	mkdir -m 755 $(STAGE)/debian $(STAGE)/root/DEBIAN && touch $(STAGE)/debian/control
	libraries=$$(cd $(STAGE) && dpkg-shlibdeps -O root/usr/bin/rmrender) && printf '%s\n' \
	  'Package: rmrender' 'Version: $(VERSION)' "Architecture: $$(dpkg --print-architecture)" \
	  'Maintainer: rmrender maintainers' 'Section: graphics' 'Priority: optional' \
	  "Depends: $${libraries#*=}$$(printf ', %s' $(RUNTIME_PACKAGES))" 'Recommends: povray-includes' \
	  "Description: fast batch renderer for POV-Ray's scene language" >$(STAGE)/root/DEBIAN/control
	dpkg-deb --root-owner-group --build $(STAGE)/root $(BUILD) >/dev/null

clean:
	rm -rf $(BUILD)

-include $(OBJECTS:.o=.d) $(TEST_SOURCES:%.c=$(BUILD)/%.d)

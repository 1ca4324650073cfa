# The runtime, the readers of rig files and BVH, the authoring library and the binding as one module.
# tools/web/build.sh runs this from the top of the checkout.
OUT := build/web
NATIVE_ONLY := tools/config/settings_%.c
SOURCES := $(filter-out $(NATIVE_ONLY),$(wildcard runtime/*/*.c tools/config/*.c \
	tools/config/*/*.c tools/authoring/*.c tools/authoring/*/*.c tools/formats/bvh/*.c \
	tools/web/wasm/*.c))
OBJECTS := $(SOURCES:%.c=$(OUT)/objects/%.o)

TARGET := --target=wasm32-wasi -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext
FLAGS := -std=c11 -O2 -DNDEBUG -Wall -Wextra -ffp-contract=off -fno-math-errno -fvisibility=hidden \
	-Iinclude -Iruntime -Itools -isystem $(OUT)/include $(filter -Werror,$(CFLAGS))

# With the stack first in memory, overflowing it traps instead of overwriting data.
$(OUT)/yure.wasm: $(OBJECTS)
	clang $(TARGET) -mexec-model=reactor -Wl,--strip-all,--stack-first,-z,stack-size=262144 -o $@ $^

$(OUT)/objects/%.o: %.c tools/web/wasm/Makefile | $(OUT)/include/cglm $(OUT)/include/jsmn.h
	mkdir -p $(@D)
	clang $(TARGET) $(FLAGS) -MMD -MP -c -o $@ $<

# cglm and jsmn alone: the rest of the system's headers describe another processor.
$(OUT)/include/cglm:
	mkdir -p $(@D)
	ln -sfn "$$(pkg-config --variable=includedir cglm)/cglm" $@

$(OUT)/include/jsmn.h:
	mkdir -p $(@D)
	ln -sfn /usr/include/jsmn.h $@

-include $(OBJECTS:.o=.d)

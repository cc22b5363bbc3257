# `meson test --suite fuzz` runs each target on a fixed sequence of mutations, through driver.c.
# For an open-ended run, build with clang, which also links each target with libFuzzer:
#
#   CC=clang-22 meson setup build-fuzz -Dgui=false -Db_sanitize=address,undefined \
#     -Db_lundef=false -Dc_args=-fsanitize=fuzzer-no-link
#   ninja -C build-fuzz && mkdir build-fuzz/found
#   G_SLICE=always-malloc G_DEBUG=fatal-criticals UBSAN_OPTIONS=halt_on_error=1 \
#     build-fuzz/tests/fuzz/libfuzzer-journal -max_total_time=60 build-fuzz/found \
#     tests/fuzz/seeds/journal

fuzz_targets = {
  'analysis': {'runs': 10000, 'seeds': ['seeds/analysis', '../fixtures/results']},
  'checklist': {'runs': 10000, 'seeds': ['seeds/checklist']},
  'definitions': {'runs': 10000, 'seeds': ['seeds/definitions', 'seeds/scanner']},
  'entry': {'runs': 20000, 'seeds': ['seeds/entry']},
  'journal': {'runs': 2000, 'seeds': ['seeds/journal']},
  'keys': {'runs': 3000, 'seeds': ['seeds/keys']},
  'scanner': {'runs': 15000, 'seeds': ['seeds/scanner', '../fixtures/metrics']},
  'settings': {'runs': 5000, 'seeds': ['seeds/settings']},
  'words': {'runs': 6000, 'seeds': ['seeds/words']},
}

has_libfuzzer = cc.links('int LLVMFuzzerTestOneInput(const char *d, unsigned long n) { return 0; }',
  args: '-fsanitize=fuzzer',
  name: 'libFuzzer',
)
fuzz_driver = static_library('fuzz-driver', 'driver.c', dependencies: base)

foreach name, target : fuzz_targets
  arguments = [target['runs'].to_string()]
  foreach folder : target['seeds']
    arguments += meson.current_source_dir() / folder
  endforeach
  test(name,
    executable(f'fuzz-@name@', f'fuzz-@name@.c', link_whole: fuzz_driver, dependencies: fixture),
    args: arguments,
    env: unit_env,
    protocol: 'tap',
    suite: 'fuzz',
    timeout: 300,
  )
  if has_libfuzzer
    executable(f'libfuzzer-@name@', f'fuzz-@name@.c',
      dependencies: fixture,
      link_args: '-fsanitize=fuzzer',
    )
  endif
endforeach

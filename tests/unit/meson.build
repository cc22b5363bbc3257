# GLib before 2.76 pools its containers, which would hide their leaks from the sanitizers.
unit_env = {
  'G_SLICE': 'always-malloc',
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
}

fixture = declare_dependency(
  link_with: static_library('fixture', 'fixture.c', 'invariants.c', dependencies: base),
  include_directories: include_directories('.'),
  dependencies: core,
)

foreach subject : [
  'agenda', 'attendance', 'checklists', 'defects', 'definitions', 'desk', 'figures', 'gates',
  'generated-code', 'generated-figures', 'guide', 'headings', 'histories', 'journal', 'lineage',
  'notes', 'phases', 'places', 'prints', 'risk', 'roles', 'scanner', 'settings', 'settling', 'source',
  'statistics', 'targets', 'trace', 'trust', 'when', 'words',
]
  test(subject, executable(f'test-@subject@', f'test-@subject@.c', dependencies: fixture),
    env: unit_env,
    protocol: 'tap',
    suite: 'unit',
    timeout: 300,
  )
endforeach

test('validators', python,
  args: [files('test_validators.py')],
  env: driver_env,
  depends: [man_page, desktop_file, metainfo],
  protocol: 'tap',
  suite: 'install',
)

test('installing', on_a_screen,
  args: [python.full_path(), files('test_installing.py')],
  env: driver_env + {
    'PYTHONPATH': meson.project_source_root() / 'tests' + ':' + meson.project_source_root() / 'tests/desktop',
  },
  protocol: 'tap',
  suite: 'install',
  timeout: 1200,
  priority: 2,
)

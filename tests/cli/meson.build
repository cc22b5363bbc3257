foreach name : [
  'choosing', 'gates', 'main_job', 'parsers', 'privacy', 'records', 'refusals', 'repositories',
  'rework', 'text',
  'check', 'settings', 'status',
  'history',
]
  test('cli-' + name, python,
    args: files('test_@0@.py'.format(name)),
    protocol: 'tap',
    suite: 'cli',
    env: driver_env,
    depends: fagan,
    timeout: 300,
  )
endforeach

foreach name : [
  'archive', 'check', 'checklists', 'choosing', 'coverage', 'imports', 'mutation',
  'results', 'crashes', 'demo', 'docs', 'explaining',
  'findings', 'following', 'gates', 'history', 'replay',
  'hostile', 'invitations', 'keeping', 'main_job', 'meeting', 'parsers', 'planning', 'preparation',
  'privacy', 'records', 'refusals', 'reports', 'repositories', 'rework', 'scenario', 'scheduling',
  'search', 'settings', 'signing', 'status', 'sync', 'terminal', 'text', 'trends',
]
  test('cli-' + name, python,
    args: files('test_@0@.py'.format(name)),
    protocol: 'tap',
    suite: 'cli',
    env: driver_env,
    depends: [fagan, formats_module, whitebox, warden],
    timeout: 300,
    priority: name in ['history', 'scenario', 'signing', 'sync'] ? 1 : 0, # the longest
  )
endforeach

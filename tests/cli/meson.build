foreach name : run_command('sh', '-c', 'ls test_*.py | sed s/^test_// | sed s/.py$//', check: true).stdout().split()
  test('cli-' + name, python,
    args: files('test_@0@.py'.format(name)),
    protocol: 'tap',
    suite: 'cli',
    env: driver_env,
    depends: fagan,
    timeout: 300,
  )
endforeach

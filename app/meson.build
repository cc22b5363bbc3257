# Each folder is a library, and its third-party dependency is private to it.

base = declare_dependency(
  include_directories: include_directories('.'),
  dependencies: [
    dependency('gio-2.0', version: '>= 2.74', include_type: 'system'),
    dependency('jansson', version: '>= 2.14', include_type: 'system'),
    cc.find_library('m'),
  ],
)
xxhash = dependency('libxxhash', include_type: 'system').partial_dependency(compile_args: true)
cmark = dependency('libcmark-gfm', include_type: 'system')
# Headers only: report/ics.c loads it when it is needed.
libical = dependency('libical', version: '>= 3.0', include_type: 'system').partial_dependency(
  compile_args: true,
)
libgit2 = dependency('libgit2', version: '>= 1.5', include_type: 'system')
sqlite = dependency('sqlite3', version: '>= 3.40', include_type: 'system')

metrics_library = static_library('metrics',
  files(run_command('sh', '-c', 'ls metrics/*.c', check: true).stdout().split()),
  dependencies: [base, xxhash],
)

inspection_library = static_library('inspection',
  files(run_command('sh', '-c', 'ls inspection/*.c', check: true).stdout().split()),
  dependencies: [base, cmark],
)

git_library = static_library('git',
  files(run_command('sh', '-c', 'ls git/*.c', check: true).stdout().split()),
  dependencies: [base, libgit2],
)

store_library = static_library('store',
  files(run_command('sh', '-c', 'ls store/*.c', check: true).stdout().split()),
  dependencies: [base, sqlite],
)

report_library = static_library('report',
  files(run_command('sh', '-c', 'ls report/*.c', check: true).stdout().split()),
  dependencies: [base, libical, dependency('dl')],
)

project_library = static_library('project',
  files(run_command('sh', '-c', 'ls project/*.c', check: true).stdout().split()),
  dependencies: [base],
)

resources = static_library('resources',
  gnome.compile_resources('core-resources', 'core.gresource.xml', source_dir: '..', c_name: 'core'),
  dependencies: base,
)

core = declare_dependency(
  link_with: [
    project_library, git_library, store_library, report_library, inspection_library,
    metrics_library,
  ],
  link_whole: resources,
  dependencies: base,
)

fagan = executable('fagan',
  files(run_command('sh', '-c', 'ls cli/*.c', check: true).stdout().split()),
  dependencies: core,
  install: true,
)

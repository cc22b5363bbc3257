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
libgit2 = dependency('libgit2', version: '>= 1.5', include_type: 'system')
sqlite = dependency('sqlite3', version: '>= 3.40', include_type: 'system')

metrics_library = static_library('metrics',
  files(
    'metrics/angles.c', 'metrics/branches.c', 'metrics/calls.c', 'metrics/decisions.c',
    'metrics/dialect.c', 'metrics/flow.c', 'metrics/heading.c', 'metrics/lexer.c',
    'metrics/outline.c', 'metrics/parameters.c', 'metrics/prints.c', 'metrics/scan.c',
    'metrics/source.c',
  ),
  dependencies: [base, xxhash],
)

inspection_library = static_library('inspection',
  files(
    'inspection/act.c', 'inspection/acts-meeting.c', 'inspection/acts-planning.c',
    'inspection/acts-preparation.c', 'inspection/acts-rework.c', 'inspection/checklist.c',
    'inspection/entry.c', 'inspection/error.c', 'inspection/inspection.c', 'inspection/journal.c',
    'inspection/judge.c', 'inspection/person.c', 'inspection/phases.c', 'inspection/place.c',
    'inspection/policy.c', 'inspection/record.c', 'inspection/statistics.c', 'inspection/task.c',
    'inspection/terms.c', 'inspection/wording.c',
    'inspection/exclusion.c', 'inspection/pattern.c',
    'inspection/lineage.c', 'inspection/risk.c', 'inspection/settings.c', 'inspection/waivers.c',
  ),
  dependencies: [base, cmark],
)

git_library = static_library('git',
  files(
    'git/diff.c', 'git/history.c', 'git/log.c', 'git/refs.c', 'git/repo.c',
  ),
  dependencies: [base, libgit2],
)

store_library = static_library('store',
  files(
    'store/cache.c', 'store/db.c', 'store/open.c', 'store/store.c', 'store/tables.c',
  ),
  dependencies: [base, sqlite],
)

report_library = static_library('report',
  files(
    'report/document.c', 'report/findings.c', 'report/html.c', 'report/json.c', 'report/report.c',
    'report/summary.c', 'report/table.c', 'report/text.c',
  ),
  dependencies: [base],
)

project_library = static_library('project',
  files(
    'project/advance.c', 'project/change.c', 'project/checklists.c', 'project/disk.c',
    'project/meeting.c', 'project/planning.c', 'project/preparation.c', 'project/project.c',
    'project/reading.c', 'project/request.c', 'project/rework.c', 'project/scope.c',
    'project/coverage.c', 'project/novelty.c', 'project/settings.c', 'project/waiving.c',
    'project/activity.c', 'project/budget.c', 'project/calls.c', 'project/check.c',
    'project/dossier.c', 'project/edits.c', 'project/parallel.c', 'project/past.c',
    'project/ranking.c', 'project/status.c', 'project/survey.c',
  ),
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
  files(
    'cli/arguments.c', 'cli/choosing.c', 'cli/commands.c', 'cli/help.c', 'cli/listing.c',
    'cli/checking.c', 'cli/function.c', 'cli/main.c', 'cli/reading.c', 'cli/rows.c', 'cli/usage.c',
  ),
  dependencies: core,
  install: true,
)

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

# The programs find their other parts from where they are themselves.
private_folder = get_option('libdir') / 'fagan'
folder_args = []
foreach name, folder : {
  'PARTS': private_folder, 'SCHEMAS': schema_folder, 'TRANSLATIONS': get_option('localedir'),
}
  folder_args += '-DFAGAN_@0@="@1@"'.format(name, run_command('realpath', '-m', '-s',
    '--relative-to', get_option('prefix') / get_option('bindir'), get_option('prefix') / folder,
    check: true,
  ).stdout().strip())
endforeach

metrics_library = static_library('metrics',
  files(
    'metrics/angles.c', 'metrics/branches.c', 'metrics/calls.c', 'metrics/decisions.c',
    'metrics/declarations.c', 'metrics/declarator.c', 'metrics/definitions.c', 'metrics/dialect.c',
    'metrics/flow.c', 'metrics/heading.c', 'metrics/lexer.c', 'metrics/outline.c',
    'metrics/parameters.c', 'metrics/prints.c', 'metrics/scan.c', 'metrics/source.c',
  ),
  dependencies: [base, xxhash],
)

inspection_library = static_library('inspection',
  files(
    'inspection/act.c', 'inspection/acts-calendar.c', 'inspection/acts-meeting.c',
    'inspection/acts-planning.c', 'inspection/acts-preparation.c', 'inspection/acts-rework.c',
    'inspection/acts-team.c', 'inspection/agenda.c', 'inspection/attendance.c',
    'inspection/calendar.c', 'inspection/checklist-blocks.c', 'inspection/checklist-edit.c',
    'inspection/checklist.c', 'inspection/clock.c', 'inspection/conferring.c', 'inspection/dates.c',
    'inspection/desk.c', 'inspection/doubts.c', 'inspection/entry.c', 'inspection/error.c',
    'inspection/exclusion.c', 'inspection/fold.c', 'inspection/graph.c', 'inspection/guide.c',
    'inspection/heirs.c', 'inspection/inspection.c', 'inspection/invitation.c',
    'inspection/journal.c', 'inspection/judge.c', 'inspection/keys.c', 'inspection/lineage.c',
    'inspection/lines.c', 'inspection/markdown.c', 'inspection/mutants.c', 'inspection/pattern.c',
    'inspection/person.c', 'inspection/phases.c', 'inspection/place.c', 'inspection/policy.c',
    'inspection/reach.c', 'inspection/reading.c', 'inspection/record.c', 'inspection/redaction.c',
    'inspection/results-view.c', 'inspection/results.c', 'inspection/revision.c',
    'inspection/risk.c', 'inspection/settings-edit.c', 'inspection/settings-line.c',
    'inspection/settings.c', 'inspection/settling.c', 'inspection/statistics.c',
    'inspection/stopwatch.c', 'inspection/target.c', 'inspection/task.c', 'inspection/terms.c',
    'inspection/testing.c', 'inspection/trust.c', 'inspection/unmerge.c', 'inspection/waivers.c',
    'inspection/when-day.c', 'inspection/when-zone.c', 'inspection/when.c',
    'inspection/whereabouts.c', 'inspection/wording.c',
  ),
  dependencies: [base, cmark],
)

git_library = static_library('git',
  files(
    'git/checkout.c', 'git/diff.c', 'git/folders.c', 'git/history.c', 'git/log.c', 'git/mirror.c',
    'git/program.c', 'git/rebase.c', 'git/refs.c', 'git/repo.c', 'git/signing.c', 'git/url.c',
    'git/walk.c',
  ),
  dependencies: [base, libgit2],
)

store_library = static_library('store',
  files(
    'store/backup.c', 'store/cache.c', 'store/calendar.c', 'store/checking.c', 'store/db.c',
    'store/desk.c', 'store/findings.c', 'store/open.c', 'store/results.c', 'store/search.c',
    'store/sharing.c', 'store/store.c', 'store/tables.c',
  ),
  dependencies: [base, sqlite],
)

evidence_library = static_library('evidence',
  files(
    'evidence/account.c', 'evidence/analysis.c', 'evidence/cobertura.c', 'evidence/copies.c',
    'evidence/cppcheck.c', 'evidence/editing.c', 'evidence/fitting.c', 'evidence/gcov.c',
    'evidence/lcov.c', 'evidence/llvm-cov.c', 'evidence/running.c', 'evidence/sarif.c',
  ),
  dependencies: [base],
)

report_library = static_library('report',
  files(
    'report/afterwords.c', 'report/answer.c', 'report/chart.c', 'report/columns.c',
    'report/corrections.c', 'report/coverage.c', 'report/document.c', 'report/dot.c',
    'report/drawing.c', 'report/explanation.c', 'report/findings.c', 'report/follow-up.c',
    'report/format.c', 'report/functions.c', 'report/heat.c', 'report/html.c', 'report/insights.c',
    'report/installation.c', 'report/json.c', 'report/markdown.c', 'report/module.c',
    'report/mutation.c', 'report/packet.c', 'report/period.c', 'report/plan.c', 'report/report.c',
    'report/results.c', 'report/sarif.c', 'report/sealing.c', 'report/sheets.c', 'report/summary.c',
    'report/table.c', 'report/tally.c', 'report/tests.c', 'report/text.c', 'report/trends.c',
  ),
  c_args: folder_args,
  dependencies: [base, dependency('dl')],
)

# What the window shares with the module.
paint_source = files('report/module/paint.c')

formats_module = shared_module('fagan-formats',
  paint_source,
  files('report/module/entrance.c', 'report/module/galley.c', 'report/module/ics.c',
    'report/module/pdf.c', 'report/module/type.c', 'report/module/xlsx.c', 'report/module/zip.c'),
  name_prefix: '',
  gnu_symbol_visibility: 'hidden',
  link_with: [report_library, inspection_library, metrics_library],
  link_args: '-Wl,--exclude-libs,ALL',
  dependencies: [
    base,
    dependency('cairo-pdf', version: '>= 1.16', include_type: 'system'),
    dependency('pangocairo', version: '>= 1.50', include_type: 'system'),
    dependency('xlsxwriter', version: '>= 1.1.4', include_type: 'system'),
    dependency('libarchive', version: '>= 3.6', include_type: 'system'),
    dependency('libical', version: '>= 3.0', include_type: 'system'),
  ],
  install: true,
  install_dir: private_folder,
)

project_library = static_library('project',
  files(
    'project/accounts.c', 'project/activity.c', 'project/admission.c', 'project/advance.c',
    'project/archive.c', 'project/arrivals.c', 'project/attaching.c', 'project/audit.c',
    'project/booking.c', 'project/browsing.c', 'project/budget.c', 'project/calls.c',
    'project/candidates.c', 'project/care.c', 'project/change.c', 'project/check.c',
    'project/checklists.c', 'project/conferral.c', 'project/covering.c', 'project/deferrals.c',
    'project/desk.c', 'project/diary.c', 'project/disk.c', 'project/documents.c',
    'project/dossier.c', 'project/edits.c', 'project/escapes.c', 'project/explaining.c',
    'project/exporting.c', 'project/findings.c', 'project/fixes.c', 'project/follow.c',
    'project/freeze.c', 'project/gathering.c', 'project/graphing.c', 'project/headers.c',
    'project/imports.c', 'project/inspected.c', 'project/intake.c', 'project/journals.c',
    'project/keeping.c', 'project/layout.c', 'project/marker.c', 'project/meeting.c',
    'project/members.c', 'project/mutant-report.c', 'project/mutating.c', 'project/novelty.c',
    'project/parallel.c', 'project/past.c', 'project/planning.c', 'project/practice.c',
    'project/preparation.c', 'project/project.c', 'project/questions.c', 'project/ranking.c',
    'project/reading.c', 'project/remote.c', 'project/replanning.c', 'project/request.c',
    'project/results.c', 'project/rework.c', 'project/saving.c', 'project/scope-changes.c',
    'project/scope-parts.c', 'project/scope.c', 'project/search.c', 'project/sending.c',
    'project/settings.c', 'project/settling.c', 'project/signers.c', 'project/signing.c',
    'project/status.c', 'project/subjects.c', 'project/survey.c', 'project/sync.c',
    'project/team-editing.c', 'project/team-file.c', 'project/trace.c', 'project/trial.c',
    'project/unarchiving.c', 'project/unpacking.c', 'project/waiving.c',
  ),
  dependencies: [base],
)

resources = static_library('resources',
  gnome.compile_resources('core-resources', 'core.gresource.xml', source_dir: '..', c_name: 'core'),
  dependencies: base,
)

core = declare_dependency(
  link_with: [
    project_library, git_library, store_library, evidence_library, report_library,
    inspection_library, metrics_library,
  ],
  link_whole: resources,
  dependencies: base,
)

commands = static_library('commands',
  files(
    'cli/arguments.c', 'cli/checking.c', 'cli/choosing.c', 'cli/commands.c', 'cli/completion.c',
    'cli/explaining.c', 'cli/function.c', 'cli/help.c', 'cli/listing.c', 'cli/meeting.c',
    'cli/nearest.c', 'cli/planning.c', 'cli/preparing.c', 'cli/reading.c', 'cli/reporting.c',
    'cli/reworking.c', 'cli/rows.c', 'cli/scheduling.c', 'cli/sharing.c', 'cli/signing.c',
    'cli/team.c', 'cli/terminal.c', 'cli/testing.c', 'cli/usage.c',
  ),
  dependencies: core,
)

fagan = executable('fagan', 'cli/main.c', link_with: commands, dependencies: core, install: true)
man_page_writer = executable('man-page', 'cli/man-page.c', link_with: commands, dependencies: core)

warden = executable('fagan-warden', 'evidence/warden-main.c', install: true, install_dir: private_folder)

# libclang has no pkg-config file.
llvm = get_option('llvm')
whitebox = executable('fagan-whitebox',
  files(
    'whitebox/algebra.c', 'whitebox/anomalies.c', 'whitebox/arithmetic.c', 'whitebox/basis.c',
    'whitebox/building.c', 'whitebox/classes.c', 'whitebox/conditions.c', 'whitebox/contract.c',
    'whitebox/covered-flow.c', 'whitebox/covered-logic.c', 'whitebox/covered-paths.c',
    'whitebox/covered-values.c', 'whitebox/decisions.c', 'whitebox/diagnostics.c',
    'whitebox/editable.c', 'whitebox/evaluating.c', 'whitebox/events.c', 'whitebox/expr.c',
    'whitebox/expressions.c', 'whitebox/facts.c', 'whitebox/flags.c', 'whitebox/forcing.c',
    'whitebox/loops.c', 'whitebox/lowering.c', 'whitebox/machine.c', 'whitebox/main.c',
    'whitebox/memory.c', 'whitebox/mutants.c', 'whitebox/outline.c', 'whitebox/pairs.c',
    'whitebox/placing.c', 'whitebox/probing.c', 'whitebox/search.c', 'whitebox/solving.c',
    'whitebox/span.c', 'whitebox/spelling.c', 'whitebox/statements.c', 'whitebox/tally.c',
    'whitebox/testing.c', 'whitebox/truth.c', 'whitebox/types.c', 'whitebox/unit.c',
    'whitebox/witness.c',
  ),
  c_args: [
    '-isystem', llvm / 'include', '-DFAGAN_CLANG_RESOURCES="@0@"'.format(llvm / 'lib/clang/22'),
  ],
  link_with: metrics_library,
  dependencies: [
    base,
    dependency('threads'),
    cc.find_library('clang-22', dirs: llvm / 'lib'),
    dependency('z3', version: '>= 4.8.12', include_type: 'system'),
  ],
  install: true,
  install_dir: private_folder,
)

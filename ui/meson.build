ui_sources = files(
  'main.c', 'window.c', 'forms/chooser.c', 'forms/findings.c', 'forms/form.c', 'forms/inputs.c',
  'forms/steps.c', 'pages/inspection-page.c', 'pages/inspections-page.c', 'pages/search-page.c',
  'pages/task-bar.c', 'priorities/dossier-view.c', 'priorities/function-list.c',
  'priorities/function-map.c', 'priorities/function-table.c', 'priorities/history-bar.c',
  'priorities/map-painter.c', 'priorities/popovers.c', 'priorities/priorities-page.c',
  'priorities/tiles.c', 'session/session.c', 'session/syncer.c', 'session/worker.c',
  'widgets/card-list.c', 'widgets/chart-view.c', 'widgets/choice.c', 'widgets/document-view.c',
  'widgets/findings.c', 'widgets/gutter.c', 'widgets/heat-gutter.c', 'widgets/inline-notes.c',
  'widgets/offers.c', 'widgets/parts.c', 'widgets/shaded-text.c', 'widgets/source-view.c',
  'widgets/trickle.c',
)

foreach stage : [
  'calendar', 'checklists', 'explaining', 'meeting', 'planning', 'preparation', 'reports', 'rework',
  'sharing', 'shell', 'testing',
]
  subdir(stage)
endforeach

fagan_gtk = executable('fagan-gtk',
  ui_sources,
  paint_source,
  gnome.compile_resources('ui-resources', 'ui.gresource.xml', c_name: 'ui'),
  c_args: [
    '-DAPPLICATION_ID="@0@"'.format(application_id),
    '-DGETTEXT_PACKAGE="fagan"',
    '-DUI_RESOURCES="/org/fagan/Fagan/"',
    '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
    '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  ],
  dependencies: [
    core,
    dependency('gtk4', version: '>= 4.8', include_type: 'system'),
    dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
    dependency('gtksourceview-5', version: '>= 5.6', include_type: 'system'),
  ],
  c_pch: 'precompiled/toolkit.h',
  link_depends: schemas,
  install: true,
)

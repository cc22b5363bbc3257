ui_sources += files(
  'booking.c', 'calendar-page.c', 'month-grid.c', 'work-page.c',
)
ui_sources += gnome.compile_resources('calendar-resources', 'calendar.gresource.xml',
  c_name: 'calendar',
)

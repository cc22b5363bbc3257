<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/fagan/Fagan/calendar">
    <file>calendar.css</file>
    <file preprocess="xml-stripblanks">calendar-page.ui</file>
    <file preprocess="xml-stripblanks">work-page.ui</file>
  </gresource>
</gresources>

<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/fagan/Fagan/calendar">
    <file>calendar.css</file>
  </gresource>
</gresources>

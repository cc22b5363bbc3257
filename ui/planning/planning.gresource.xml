<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/fagan/Fagan/planning">
    <file>planning.css</file>
  </gresource>
</gresources>

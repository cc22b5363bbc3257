<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/fagan/Fagan/checklists">
    <file>checklists.css</file>
  </gresource>
</gresources>

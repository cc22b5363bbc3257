<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/fagan">
    <file>app/report/report.css</file>
    <file>app/whitebox/runtime/mapping.h</file>
    <file>app/whitebox/runtime/switching.h</file>
    <file>app/whitebox/runtime/trace.h</file>
    <file>app/whitebox/runtime/tracing.h</file>
    <file>checklists/c.md</file>
    <file>checklists/concurrency.md</file>
    <file>checklists/cpp.md</file>
    <file>checklists/embedded.md</file>
    <file>checklists/memory.md</file>
    <file>checklists/security.md</file>
    <file>checklists/specifications.md</file>
    <file>checklists/tests-black-box.md</file>
    <file>checklists/tests-white-box.md</file>
    <file>schema/001-records.sql</file>
  </gresource>
</gresources>

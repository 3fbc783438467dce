package io.zferry.generator;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/** The names of one group's items, as a compiler takes them. */
final class CobolNames {
  private static final int LONGEST = 30;
  private static final int STEM = 24;

  /** The reserved words of Enterprise COBOL that are likely names of columns, or are clauses. */
  private static final Set<String> RESERVED =
      Set.of(
          """
          ACCESS ADD ADDRESS AFTER ALL AREA AUTHOR BASIS BEFORE BINARY BLANK BLOCK BOTTOM CALL CANCEL
          CHARACTER CLASS CLOSE CODE COLUMN COMMON COMP COMP-1 COMP-2 COMP-3 COMP-4 COMP-5 COMPUTATIONAL
          CONTENT CONTROL COPY COUNT CURRENCY DATA DATE DAY DAY-OF-WEEK DEFAULT DELETE DEPENDING
          DESTINATION DETAIL DISPLAY DIVISION EJECT END ENTRY ERROR EXCEPTION EXIT EXTERNAL FILE FILLER
          FINAL FIRST FROM FUNCTION GLOBAL GROUP HEADING ID IN INDEX INITIAL INPUT INVALID IS JUST
          JUSTIFIED KEY LABEL LAST LEADING LEFT LENGTH LIMIT LINE LINES LOCK MEMORY MESSAGE METHOD MODE
          NATIONAL NEGATIVE NEXT NO NULL NUMBER NUMERIC OBJECT OCCURS OF ON OPEN ORDER ORGANIZATION
          OTHER OUTPUT PAGE PASSWORD PIC PICTURE POINTER POSITION PROCEDURE PROGRAM QUEUE QUOTE RECORD
          RECORDS REDEFINES REFERENCE RELEASE REMAINDER RENAMES REPLACE REPORT RETURN RETURN-CODE RIGHT
          RUN SECTION SECURITY SEGMENT SEQUENCE SERVICE SET SIGN SIZE SORT SOURCE SPACE STANDARD START
          STATUS STOP STRING SUM SYNC TABLE TERMINAL TEST TEXT TIME TIMES TITLE TO TOP TRAILING TYPE
          UNIT USAGE VALUE VALUES WHEN ZERO"""
              .split("\\s+", -1));

  private final Set<String> taken = new HashSet<>();

  String claim(String column) {
    String words =
        column.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]", "-").replaceAll("^-+|-+$", "");
    String wanted = words.matches(".*[A-Z].*") ? words : "FIELD" + words;
    String name = wanted;
    for (int suffix = taken.size() + 1;
        name.length() > LONGEST || RESERVED.contains(name) || !taken.add(name);
        suffix++) {
      name = wanted.substring(0, Math.min(STEM, wanted.length())) + "-" + suffix;
    }
    return name;
  }
}

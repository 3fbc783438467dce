package io.zferry.copybook;

import static io.zferry.copybook.Layouts.all;
import static io.zferry.copybook.Layouts.columns;
import static io.zferry.copybook.Layouts.layout;
import static io.zferry.copybook.Layouts.positions;
import static io.zferry.copybook.Layouts.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.layout.Layout;
import io.zferry.layout.Limits;
import io.zferry.layout.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecordStructureTest {
  @Test
  void syncPadsInsideAndAfterEachOccurrenceAsInIbmsExample() {
    Layout layout =
        layout(
            """
            01 R. 05 A PIC X. 05 T OCCURS 10 TIMES. 10 B PIC X.
              10 C PIC S9(4)V99 COMP SYNC. 10 D PIC S9(3) COMP SYNC. 10 E PIC X(5).
            """);
    assertThat(positions(layout)).isEqualTo("A@0+1 B@1+1 C@4+4 D@8+2 E@10+5");
    assertThat(layout.length()).isEqualTo(161);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          01 R SYNC. 05 A PIC X(11). 05 B PIC S9999 COMP. 05 C PIC S9(5) COMP. | A@0+11 B@12+2 C@16+4
          01 R. 05 A PIC X. 05 B PIC S9(18) COMP SYNC. 05 C COMP-2 SYNC LEFT.  | A@0+1 B@4+8 C@16+8
          01 R. 05 A PIC X. 05 B PIC S9(5) COMP-3 SYNC. 05 C PIC 9(5) COMP.    | A@0+1 B@1+3 C@4+4
          01 R. 05 A PIC X. 05 T OCCURS 2. 10 B COMP-1 SYNC. 05 C PIC X.       | A@0+1 B@4+4 C@12+1
          01 R COMP-3. 05 G. 10 A PIC S9(7). 10 B PIC S9(7).                   | A@0+4 B@4+4
          01 R LEADING SEPARATE. 05 A PIC S9. 05 B PIC 9. 05 C PIC S9 TRAILING.| A@0+2 B@2+1 C@3+1
          01 R GROUP-USAGE NATIONAL. 05 A PIC N. 05 B PIC 99.                  | A@0+2 B@2+4
          01 R. 05 G COMP-1. 10 A. 10 B.                                       | A@0+4 B@4+4
          1 R. 5 G. 10 A PIC X. 7 B PIC X. 4 C PIC X.                          | A@0+1 B@1+1 C@2+1
          01 R. 05 A PIC X. 05 B REDEFINES A PIC XX. 05 C PIC X.               | A@0+1 B@0+2 C@2+1
          01 R. 05 A PIC X. 05 B REDEFINES A PIC 9. 05 C REDEFINES B PIC A.    | A@0+1 B@0+1 C@0+1
          01 R. 05 FILLER PIC X. 05 B REDEFINES FILLER PIC 9.                  | FILLER@0+1 B@0+1
          05 A REDEFINES AREA PIC X. 05 B REDEFINES AREA PIC 9.                | A@0+1 B@0+1
          77 N PIC 9. 01 A PIC XX. 88 OK VALUE 1 THRU 5, 7. 66 Z RENAMES A.    | A@0+2
          01 R. 05 VALUE PIC X. 05 DATE PIC X. 05 COMP-3 PIC 9. | VALUE@0+1 DATE@1+1 FILLER@2+1
          01 R. 05 A OCCURS 2 ASCENDING KEY IS A INDEXED BY I J PIC X. 05 B PIC X. | A@0+1 B@2+1
          """)
  void itemsLieWhereTheCompilerPutsThem(String text, String positions) {
    assertThat(positions(layout(text))).isEqualTo(positions);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          01 R. 05 G. 10 a-b PIC X. 05 1ST PIC X.                          | G{a_b} _1ST
          05 G. 10 A PIC X.                                                | A
          05 A PIC X. 05 FILLER. 10 a PIC X. 05 A PIC X.                   | A a_2 A_3
          01 R. 05 G. 10 FILLER PIC X. 05 G PIC X.                         | G
          01 R. 05 FILLER OCCURS 2. 10 PIC X. 10 A PIC X. 10 B PIC X.      | A[A B]
          01 R. 05 V PIC X. 05 V PIC X OCCURS 2.                           | V V_2[V]
          01 A. 05 K PIC X. 01 B REDEFINES A. 05 K PIC X. 01 C PIC X.      | A{K} B{K} C
          01 R. 05 A PIC XX. 05 FILLER REDEFINES A. 10 B PIC X.            | A B
          """)
  void columnsFollowTheNames(String text, String columns) {
    assertThat(columns(layout(text))).isEqualTo(columns);
  }

  @Test
  void aCounterIsTheQualifiedOneOrElseTheNearest() {
    Layout layout =
        layout(
            """
            01 R. 05 G. 10 N PIC 9. 05 H. 10 N PIC 9.
              05 OUTER OCCURS 0 TO 2 DEPENDING ON N OF G IN R.
                10 N PIC 9. 10 INNER PIC X OCCURS 3 DEPENDING N.
              05 LAST-ONE PIC X.
            """);
    assertThat(all(layout, Table.class))
        .map(table -> table.min() + ".." + table.max() + " " + table.counter().name().path())
        .containsExactly("0..2 R.G.N", "1..3 R.OUTER.N");
    assertThat(positions(layout)).endsWith("LAST-ONE@10+1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          01 R. 05 T PIC X OCCURS 2 DEPENDING N. 05 N PIC 9.                    | comes before it
          01 N PIC 9. 01 R. 05 T PIC X OCCURS 2 DEPENDING N. 05 Z PIC X.                    | same record
          01 R. 05 N PIC X. 05 T PIC X OCCURS 2 DEPENDING N.                    | an integer
          01 R. 05 N PIC 9 OCCURS 2. 05 T PIC X OCCURS 2 DEPENDING N.           | another table
          01 R. 05 N PIC 9. 05 N PIC 9. 05 T PIC X OCCURS 2 DEPENDING N.        | several fields
          01 R. 05 T PIC X OCCURS 1 TO 2.                                       | needs DEPENDING
          01 R. 05 N PIC 9. 05 T PIC X OCCURS 1 TO UNBOUNDED DEPENDING N.       | UNBOUNDED=500
          01 R. 05 A PIC X. 05 B PIC X. 05 C REDEFINES A PIC X.                 | not the item before
          01 R. 05 A PIC X. 05 B PIC XX. 05 C REDEFINES B PIC 9 COMP SYNC.      | SYNC
          01 R. 05 A PIC X. 10 B PIC X.                                         | has a picture
          01 R COMP. 05 A PIC 9 COMP-3.                                         | contradicts
          01 R. 05 A PIC X. 88 OK VALUE 1 05 B PIC X.                           | "B"
          01 R. 05 :P:-A PIC X.                                                 | --replacing
          01 R. 05 FILLER PIC X.                                                | only FILLER
          01 R. 05 T OCCURS 99999. 10 A PIC X(99999) OCCURS 99999.              | maximum record length
          IDENTIFICATION DIVISION. PROGRAM-ID. P.                               | a program
          *> nothing                                                            | no data items
          01 R. 05 A PIC 9 BLANK WHEN SPACE.                                    | expected ZERO
          01 R. 05 A SQL TYPE IS CLOB(9) OCCURS 2.                              | a LOB cannot have OCCURS
          01 R. 05 A SQL TYPE IS CLOB(0).                                       | must have a length from 1
          01 R. 05 A SQL TYPE IS CLOB(2G).                                      | must have a length from 1
          01 R. 05 A SQL TYPE IS CLOB.                                          | SQL TYPE IS CLOB
          01 R. 05 A PIC X SQL TYPE IS ROWID.                                   | takes no picture
          01 R. 05 A PIC X. EXEC SQL INCLUDE SQLCA.                             | has no END-EXEC
          01 R. 05 N PIC 9. 05 T REDEFINES N PIC X OCCURS 2 DEPENDING N.        | does not end before it
          REPLACE ==== BY ==B==. 01 R. 05 A PIC X.                              | no text to replace
          """)
  void whatHasNoSureLayoutIsRefused(String text, String cause) {
    refusal(text).hasMessageContaining(cause);
  }

  @Test
  void sizesPastTheLimitsAreRefused() {
    refusal("01 R.\n" + "05 A PIC X.\n".repeat(Limits.COLUMNS + 1)).hasMessageContaining("columns");
    refusal(" ".repeat(Limits.COPYBOOK_CHARACTERS + 1)).hasMessageContaining("characters");
    refusal("*\n".repeat(Limits.COPYBOOK_LINES + 1)).hasMessageContaining("lines");
    refusal("(".repeat(Limits.COPYBOOK_WORDS + 2)).hasMessageContaining("words");
    refusal("01 R.\n" + "05.\n".repeat(Limits.ITEMS)).hasMessageContaining("100000 items");
    String half = "A".repeat(Limits.NAME_CHARACTERS / 2 + 1);
    refusal("01 " + half + ". 05 " + half + " PIC X.")
        .hasMessageContaining("a name with its groups may have at most 2000");
    refusal("01 R.\n05 " + half + half + " PIC X.")
        .hasMessageContaining("a word may have at most 2000");
    refusal("REPLACE ==" + "A\n".repeat(Limits.REPLACED_WORDS + 1) + "== BY ==B==. 05 A PIC X.")
        .hasMessageContaining("at most 1000 words");
  }
}

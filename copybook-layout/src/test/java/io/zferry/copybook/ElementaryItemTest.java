package io.zferry.copybook;

import static io.zferry.copybook.Layouts.field;
import static io.zferry.copybook.Layouts.layout;
import static io.zferry.copybook.Layouts.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.layout.CodePage;
import io.zferry.layout.Field;
import io.zferry.layout.Storage;
import io.zferry.schema.ColumnType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ElementaryItemTest {
  private static Field item(String clauses, String... options) {
    return field(layout("01 R. 05 A " + clauses + ".", options), "A");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          PIC S9999                                    | 4  | INTEGER
          PIC S9999 SIGN IS LEADING SEPARATE CHARACTER | 5  | INTEGER
          PIC 9999 NATIONAL                            | 8  | INTEGER
          PIC S9999 NATIONAL SIGN LEADING SEPARATE     | 10 | INTEGER
          PIC 9(19)                                    | 19 | 19,0
          PIC S9(7)V                                   | 7  | INTEGER
          PIC S9999 COMP-3                             | 3  | INTEGER
          PACKED-DECIMAL PICTURE IS S9(29)V99          | 16 | 31,2
          PIC SVPP9(5) COMPUTATIONAL-3                 | 3  | 7,7
          PIC S999PPP                                  | 3  | INTEGER
          PIC 9(17)PP                                  | 17 | 19,0
          PIC S9999 COMP                               | 2  | INTEGER
          PIC S9V9 BINARY                              | 2  | 5,1
          PIC S9(7)V99 COMP-4                          | 4  | 10,2
          PIC VP(6)99 COMP                             | 2  | 8,8
          PIC 9(18) COMP                               | 8  | INTEGER
          PIC S9(10)V99 COMP                           | 8  | 18,2
          PIC 9(18) COMP-5                             | 8  | 20,0
          PIC S9(18) COMP-5                            | 8  | INTEGER
          PIC S9(10)V99 COMP-5                         | 8  | 19,2
          COMP-1                                       | 4  | DOUBLE
          USAGE IS COMP-2 VALUE -1.5E+3                | 8  | DOUBLE
          PIC +9(2).9(2)E+99                           | 10 | DOUBLE
          POINTER VALUE NULL                           | 4  | INTEGER
          USAGE INDEX                                  | 4  | INTEGER
          PROCEDURE-POINTER                            | 8  | 20,0
          USAGE OBJECT REFERENCE ACCOUNT               | 4  | INTEGER
          PIC $Z,ZZ9.99CR                              | 11 | 6,2
          PIC $$$,$$$.$$                               | 10 | 7,2
          PIC ---9                                     | 4  | 3,0
          PIC -.9(3)                                   | 5  | 3,3
          PIC ZZ9V99-                                  | 6  | 5,2
          PIC ZZZPP                                    | 3  | 5,0
          PIC 99/99/99                                 | 8  | 6,0
          PIC XXBXX/A9 JUST RIGHT VALUE ALL '*'        | 8  | TEXT
          PIC X(300) VALUE X'00'                       | 300 | TEXT
          PIC N(3)                                     | 6  | TEXT
          PIC G(3) DISPLAY-1                           | 6  | TEXT
          PIC U(3)                                     | 12 | TEXT
          PIC U BYTE-LENGTH 7 USAGE UTF-8              | 7  | TEXT
          """)
  void aColumnHoldsAllThatItsStorageCan(String clauses, int length, String type) {
    Field field = item(clauses);
    ColumnType actual = field.type();
    assertThat(field.length()).isEqualTo(length);
    assertThat(
            actual.precision() > 0 ? actual.precision() + "," + actual.scale() : "" + actual.kind())
        .isEqualTo(type);
  }

  @Test
  void trailingPsGiveANegativeScale() {
    assertThat(item("PIC S99PPP COMP-3").storage())
        .isEqualTo(new Storage.Packed(2, -3, true, CodePage.IBM037));
  }

  @Test
  void aMaskIsTheSameHoweverItIsPrinted() {
    assertThat(item("PIC FZ.ZZ9,99DB BLANK ZERO", "decimal-comma", "currency-sign F").storage())
        .isEqualTo(new Storage.Edited("$Z,ZZ9.99DB", 2, true, true, 'F', CodePage.IBM037));
  }

  @Test
  void aCommaThatMayBeTheDecimalPointIsNotGuessed() {
    refusal("01 A PIC +9999999,99.").hasMessageContaining("--decimal-comma");
    refusal("01 A PIC Z.ZZ9,99.").hasMessageContaining("--decimal-comma");
    assertThat(item("PIC +9999999,99", "decimal-comma").type().scale()).isEqualTo(2);
    assertThat(item("PIC +9999999,99", "decimal-comma false").type().scale()).isZero();
  }

  @Test
  void picNIsUtf16UnlessTheProgramSaysDbcs() {
    assertThat(item("PIC N", "encoding 930").storage()).isEqualTo(new Storage.Text(CodePage.UTF16));
    assertThat(item("PIC N", "encoding 930", "nsymbol-dbcs").storage())
        .isEqualTo(new Storage.Graphic(CodePage.of("930")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          PIC S9(3 COMP-3          | count
          PIC X(0)                 | count
          PIC 9(32)                | 31 digits
          PIC 9(19) COMP           | 18 digits
          PIC 9V9V9                | not a valid number
          PIC 9P9                  | not a valid number
          PIC SX                   | do not go together
          PIC +9CR                 | two kinds of sign
          PIC X COMP-3             | cannot be COMP-3
          PIC 9 COMP-1             | takes no picture
          PIC 9 COMP-X             | another compiler
          PIC S9 NATIONAL          | SIGN SEPARATE
          PIC 9 LEADING SEPARATE   | an S
          PIC X PIC 9              | contradicts
          PIC X 05 B PIC X         | period
          PIC X VALUE              | a value
          VALUE 1                  | neither a picture nor members
          PIC X(99999999999999999) | longer than the maximum
          """)
  void aMistakeNamesTheLineTheItemAndTheCause(String clauses, String cause) {
    refusal("01 R.\n05 AMOUNT " + clauses + ".")
        .hasMessageContainingAll("test.cpy, line 2, column ", "AMOUNT: ", cause);
  }
}

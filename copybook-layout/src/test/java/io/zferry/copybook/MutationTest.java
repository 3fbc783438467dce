package io.zferry.copybook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.error.ZferryException;
import io.zferry.layout.DatasetLayout;
import io.zferry.layout.Layout;
import io.zferry.options.ReadOptions;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MutationTest {
  private static final String ORIGINAL =
      """
      000100* ORDERS
      000200 01  ORDER-RECORD.                                                00000020
      000300     05  KIND PIC X VALUE 'A'. 88 OK VALUES 'A', 'B' THRU 'C'.
      000400     05  DAY-OF PIC 9(8) COMP SYNC.
      000500     05  NOTE. 49 LEN PIC S9(4) COMP. 49 TXT PIC X(9).
      000600     05  HEAD. 10 TOTAL PIC S9(7)V99 COMP-3. 10 :P:-ID PIC 99.
      000700     05  SALE REDEFINES HEAD. 10 PRICE PIC $$,$$9.99CR.
      000800     05  REFUND REDEFINES HEAD. 10 WHY PIC N(2).
      000900     05  N PIC 9. 05 LINE-ITEM OCCURS 0 TO 3 DEPENDING ON N
      001000         INDEXED BY I. 10 QTY PIC S9PP SIGN LEAD
      001100-            ING SEPARATE.
      001200     COPY TAIL REPLACING LEADING ==X-== BY ==Y-==.
      """;
  private static final List<String> OPTIONS =
      List.of(
          ("when KIND=H:HEAD|when KIND=S:SALE|when KIND=*:REFUND|split-tables|carry PRICE"
                  + "|header HEAD|trailer REFUND|control-count A-ID|control-total TOTAL=QTY"
                  + "|date DAY-OF=yyyyMMdd|varchar NOTE|null-if QTY=LEN|bytes HEAD|omit SALE"
                  + "|bytes LINE-ITEM|rename N=KIND|field-encoding NOTE=273|file-column F")
              .split("\\|"));
  private static final String PROGRAM =
      """
             IDENTIFICATION DIVISION.
             PROGRAM-ID. POST.
             ENVIRONMENT DIVISION.
             SPECIAL-NAMES. CURRENCY SIGN IS 'F' DECIMAL-POINT IS COMMA.
             DATA DIVISION.
             FILE SECTION.
             FD  SALES RECORDING MODE F RECORD CONTAINS 12 CHARACTERS.
             01  SALE. 05 KIND PIC X. 05 PRICE PIC FF9,99.
                 COPY TAIL REPLACING LEADING ==X-== BY ==Y-==.
             WORKING-STORAGE SECTION.
             77  N PIC S9(4) COMP VALUE 0.
             01  OTHER. 05 T PIC X OCCURS 0 TO 3 DEPENDING ON N.
             PROCEDURE DIVISION.
                 MOVE 1 TO N. GOBACK.
      """;
  private static final String PLI =
      """
       DCL MOST FIXED BIN VALUE(3);  /* constants */
       DCL 1 PART, 2 (A, B) CHAR(2) VARYING, 2 F(16) BIT(1) UNAL;
       DCL 1 SALE BASED(P) ALIGNED,
         2 N FIXED BIN(15), 2 PAY FIXED DEC(7,2) INIT(0),
         2 SHOWN PIC '(3)Z9V.99-', 2 RATE FLOAT BIN(53),
         2 * UNION, 3 KIND GRAPHIC(2), 3 FLAGS BIT(12) UNAL,
         2 COPY(-1:1, 2) LIKE PART,
         2 LINE(MOST REFER(N)), 3 QTY PIC 'S99';
       %INCLUDE TAIL;
      """;
  private static final String DBD =
      """
               DBD   NAME=BANK,ACCESS=(HIDAM,VSAM)
               SEGM  NAME=CUST,PARENT=0,          the root                   X
                     BYTES=3
               FIELD NAME=(ID,SEQ,U),START=1,BYTES=2
               SEGM  NAME=ACCT,PARENT=((CUST,SNGL)),BYTES=(4,2)
               FIELD NAME=(NO,SEQ,U),START=2,BYTES=1
               SEGM  NAME=POST,PARENT=ACCT,BYTES=5
               DBDGEN
      """;
  private static final String SEGMENTS =
      "01 CUST. 05 ID PIC XX. 01 ACCT. 05 N PIC 9(4). 01 P. 05 A PIC X(5).";
  private static final String NOISE = " \n\t.,;()'\"*/-=:09XSVP\u00A0\0";

  @Test
  void anyMutatedCopybookGivesALayoutOrAClearError() {
    Random random = new Random(1);
    int layouts = 0;
    for (int round = 0; round < 5000; round++) {
      String text = mutated(ORIGINAL, random);
      String[] options =
          Stream.concat(
                  Stream.of("replacing :P:=A"),
                  OPTIONS.stream().filter(x -> random.nextInt(4) == 0))
              .toArray(String[]::new);
      layouts += isRead(text, "05 X-END PIC X.", Layouts.options(options)) ? 1 : 0;
    }
    assertThat(layouts).isGreaterThan(200);
  }

  @Test
  void soDoesAnyMutatedProgram() {
    assertMutationsOf(
        PROGRAM, text -> isRead(text, "05 X-END PIC X.", Layouts.options("record SALE")));
  }

  @Test
  void soDoesAnyMutatedPliStructure() {
    assertMutationsOf(PLI, text -> isRead(text, "DCL X CHAR;", Layouts.options("record SALE")));
  }

  @Test
  void soDoesAnyMutatedDbd() {
    assertMutationsOf(DBD, text -> isRead(SEGMENTS, text, Layouts.options("dbd BANK")));
  }

  private static void assertMutationsOf(String original, Predicate<String> isRead) {
    Random random = new Random(1);
    int rounds = Integer.getInteger("mutations", 1000);
    assertThat(isRead.test(original)).isTrue();
    assertThat(
            Stream.generate(() -> mutated(original, random)).limit(rounds).filter(isRead).count())
        .isBetween(rounds / 4L, rounds * 9L / 10);
  }

  private static boolean isRead(String text, String member, ReadOptions options) {
    Copybook.Library library = name -> Optional.of(member.getBytes(UTF_8));
    try {
      DatasetLayout layout =
          Copybook.read("m.cpy", text.getBytes(UTF_8), options, library).layout(options);
      assertThat(layout.tables().stream().flatMap(Layout::walk))
          .allMatch(item -> item.length() >= 0 && item.end() <= layout.length());
      return true;
    } catch (ZferryException refused) {
      return false;
    } catch (RuntimeException crash) {
      throw new AssertionError(text + member + options, crash);
    }
  }

  private static String mutated(String original, Random random) {
    StringBuilder text = new StringBuilder(original);
    for (int changes = random.nextInt(4); changes > 0; changes--) {
      mutate(text, original, random);
    }
    return text.toString();
  }

  private static void mutate(StringBuilder text, String original, Random random) {
    int at = random.nextInt(text.length());
    int from = random.nextInt(original.length() - 20);
    switch (random.nextInt(4)) {
      case 0 -> text.setCharAt(at, NOISE.charAt(random.nextInt(NOISE.length())));
      case 1 -> text.delete(at, at + 1 + random.nextInt(20));
      case 2 -> text.insert(at, original, from, from + random.nextInt(20));
      default -> text.setLength(at + 70);
    }
  }
}

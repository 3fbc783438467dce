package io.zferry.pli;

import static io.zferry.copybook.Layouts.columns;
import static io.zferry.copybook.Layouts.layout;
import static io.zferry.copybook.Layouts.options;
import static io.zferry.copybook.Layouts.positions;
import static io.zferry.copybook.Layouts.refusal;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.copybook.Copybook;
import io.zferry.layout.Layout;
import io.zferry.layout.Limits;
import io.zferry.layout.Overlays;
import io.zferry.options.ReadOptions;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PliParserTest {
  private static String offsets(Layout layout) {
    return layout
        .walk()
        .filter(item -> !(item instanceof Overlays))
        .map(item -> item.firstName().cobol() + item.offset())
        .collect(Collectors.joining(" "));
  }

  /** The declaration and offsets of "Example of structure mapping" in IBM's Language Reference. */
  @Test
  void mapsTheWorkedExampleOfTheLanguageReference() {
    Layout layout =
        layout(
            """
            dcl 1 A aligned, 2 B fixed bin(31), 2 C, 3 D float dec(14), 3 E, 4 F entry,
              4 G, 5 H char(2), 5 I float dec(13), 4 J fixed bin(31,0), 3 K char(2),
              3 L fixed bin(20,0), 2 M, 3 N, 4 P fixed bin(15), 4 Q char(5), 4 R float dec(2),
              3 S, 4 T float dec(15), 4 U bit(3), 4 V char(1), 3 W fixed bin(31), 2 X pic '$9V99';
            """);

    assertThat(offsets(layout))
        .isEqualTo(
            "A0 B0 C4 D4 E16 F16 G26 H26 I28 J36 K40 L44 M48 N48 P48 Q50 R56 S60 T60 U68 V69 W72 X76");
    assertThat(layout.length()).isEqualTo(80);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          2 A char, 2 B fixed bin(31)                              | A@0+1 B@1+4
          2 A fixed bin(31), 2 B char, 2 C fixed bin(31)           | A@0+4 B@4+1 C@8+4
          2 A fixed bin(31), 2 B char, 2 C fixed bin(31) unal      | A@0+4 B@4+1 C@5+4
          2 A fixed bin(15), 2 B char, 2 C fixed bin(31)           | A@0+2 B@2+1 C@4+4
          2 A fixed bin(7), 2 B fixed bin(16) unsigned             | A@0+1 B@1+2
          2 A fixed bin, 2 B char, 2 C char(3) var aligned         | A@0+2 B@2+1 C@4+5
          2 A fixed, 2 B dec(8,2), 2 C graphic(2), 2 D char(2) varz | A@0+3 B@3+5 C@8+4 D@12+3
          2 (A, B) char(2), (2 C, 2 D(0:2)) pic '(3)9V9'           | A@0+2 B@2+2 C@4+4 D@8+4
          2 A bit(1), 2 * bit(6), 2 B bit(2), 2 * bit(7), 2 C char        | A@0+1 B@0+2 C@2+1
          2 X fixed bin(31), 2 U union, 3 B, 4 C char, 4 D fixed bin(31), 3 E, 4 F char(2), 4 G fixed bin(31) | X@0+4 C@7+1 D@8+4 F@6+2 G@8+4
          2 N fixed bin(15), 2 T char(9 refer(N)), 2 Z char        | T@0+11 Z@11+1
          """)
  void placesMembers(String members, String positions) {
    assertThat(positions(layout("DCL 1 R, " + members + ";"))).isEqualTo(positions);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          DCL 1 R, 2 A;                                            | A: it needs exactly one type
          DCL 1 R, 2 A FIXED BIN(15,4);                            | with no scale
          DCL 1 R, 2 A FLOAT DEC(33);                              | precision may be 1 to 16
          DCL 1 R, 2 A CHAR(N);                                    | must be a number
          DCL 1 R, 2 A AREA(100);                                  | AREA is not supported
          DCL 1 R, 2 A PIC '99I';                                  | PIC '99I' is not supported
          DCL 1 R, 2 A BIT(3), 2 B CHAR;                           | unaligned bits
          DCL 1 R, 2 A(2), 3 B FIXED BIN, 3 C CHAR, 2 D CHAR;      | is not certain
          DCL 1 R, 2 N FIXED BIN, 2 A(9 REFER(N)) CHAR, 2 B FIXED BIN; | follows a REFER
          DCL 1 R, 2 A(9 REFER(N)) CHAR;                           | REFER must name
          DCL 1 R, 2 A LIKE R;                                     | nested 63 deep
          DCL 1 R, 2 A LIKE Q;                                     | LIKE must name
          DCL 1 R, 2 A CHAR 2 B CHAR;                              | a comma before the next level
          DCL 1 R, %INCLUDE NONE;;                                 | there is no member NONE
          DFT RANGE(*) UNALIGNED; DCL 1 R, 2 A CHAR;               | changes how data is stored
          DCL 1 R, 2 A CHAR; %IF X %THEN %GOTO Y;                  | macro preprocessor
          DCL 1 R, 2 A(99999,99999) CHAR;                          | maximum record length
          P: PROC; DCL 1 R, 2 A CHAR, 1 S, 2 B CHAR; END;          | It has R, S
          DCL 1 R, 2 A CHAR(0);                                    | length must be from 1 to
          DCL 1 R, 2 A BIT(8) VARYING;                             | only with a fixed length
          DCL 1 R, 2 A FIXED BIN DEC;                              | attributes contradict
          DCL 1 R, 2 A FLOAT DEC(5,2);                             | attributes contradict
          DCL 1 R, 2 A(5:1) CHAR;                                  | bounds give no elements
          DCL 1 R, 2 A BIT(65), 2 * BIT(7);                        | must be whole bytes
          DCL 1 R, 2 A(8), 3 B BIT(1), 3 C BIT(2);                 | elements of this array must be whole bytes
          DCL 1 R, 2 N FIXED BIN(31), 2 T CHAR(9 REFER(N));        | must be FIXED BINARY(15)
          DCL 1 R, 2 N FIXED BIN, 2 U UNION, 3 T CHAR(9 REFER(N)), 3 B CHAR; | UNION cannot hold a REFER
          DCL 1 S, 2 B CHAR; DCL 1 R LIKE S, 2 A CHAR;             | LIKE has no members of its own
          DCL 1 R LIKE R;                                          | cannot be like itself
          DCL 1 R, 2 A CHAR; DCL 1 R, 2 B CHAR;                    | several structures have this name
          DCL 1 R, 2 * CHAR;                                       | no named member
          DCL A CHAR(5);                                           | declares no structure
          DCL 1 R, 2 A CHAR; %INCLUDE MORE;                        | there is no member MORE
          """)
  void refusesWhatItCannotPlace(String source, String cause) {
    refusal(source).hasMessageContaining(cause);
  }

  @Test
  void takesARecordFromAProgramOnCardsWithItsIncludes() {
    String program =
        Stream.of(
                "1P: PROC OPTIONS(MAIN);",
                " %INCLUDE UNUSED;",
                " DCL N FIXED BIN VALUE(2), F FILE RECORD ENV(FB), 1 ODD, 2 X AREA;",
                "0DCL 1 HOME, 2 CITY CHAR(N); /* it's here; */",
                " DCL 1 REC BASED(ADDR(BUFFER)),",
                "   /* Where the bills go */",
                "   2 POSTAL LIKE HOME,",
                " %INCLUDE SYSLIB(TAIL);",
                " PUT SKIP LIST('DCL 1 NO;'); END P;")
            .map(card -> "%-72s00001000".formatted(card))
            .collect(Collectors.joining("\r\n"));
    Copybook.Library library =
        member ->
            Optional.of("2 FLAGS(8) BIT(1), 2 M(2,3) PIC'9';".getBytes(UTF_8))
                .filter(text -> member.equals("TAIL"));
    ReadOptions options = options("record rec");

    Layout layout =
        Copybook.read("p.pli", program.getBytes(UTF_8), options, library)
            .layout(options)
            .tables()
            .get(0);

    assertThat(columns(layout))
        .startsWith("POSTAL{CITY} FLAGS{FLAGS_1 FLAGS_2")
        .endsWith("FLAGS_8} M[M[M]]");
    assertThat(layout.length()).isEqualTo(9);
    assertThat(layout.schema().columns().get(0).description())
        .isEqualTo("POSTAL: Where the bills go");
  }

  @Test
  void sizesPastTheLimitsAreRefused() {
    String levels =
        IntStream.range(2, 70).mapToObj(level -> level + " A,\n").collect(Collectors.joining());
    refusal("DCL 1 R,\n" + levels + "99 B CHAR;")
        .hasMessageContaining("structure may be nested at most 63");
    refusal("DCL 1 R, 2 " + "(\n".repeat(70) + "A" + ")\n".repeat(70) + "CHAR;")
        .hasMessageContaining("parentheses may be nested at most 63");
    refusal("DCL 1 R, 2 A CHAR\n" + "ALIGNED\n".repeat(70) + ";")
        .hasMessageContaining("at most 63 attributes");
    refusal("DCL 1 R, 2 A(" + "1,".repeat(16) + "1) CHAR;")
        .hasMessageContaining("at most 15 dimensions");
    refusal("DCL 1 R, 2 " + "A".repeat(Limits.NAME_CHARACTERS + 1) + " CHAR;")
        .hasMessageContaining("a word may have at most 2000");
    refusal("DCL 1 R, 2 " + "A".repeat(Limits.NAME_CHARACTERS) + " CHAR;")
        .hasMessageContaining("a name with its structures");
  }

  @Test
  void includesPastTheLimitsAreRefused() {
    String source = "DCL 1 R, 2 A CHAR; %INCLUDE M;";
    refusal(source, Map.of("M", "%INCLUDE M;")).hasMessageContaining("nested at most 20 deep");
    refusal(source, Map.of("M", " ".repeat(Limits.COPYBOOK_CHARACTERS)))
        .hasMessageContaining(
            "test.cpy: with its members, it may have at most 16777216 characters");
    refusal(source, Map.of("M", ";".repeat(Limits.COPYBOOK_WORDS + 1)))
        .hasMessageContaining("at most 1000000 words");
  }
}

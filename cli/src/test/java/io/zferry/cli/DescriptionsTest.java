package io.zferry.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Layouts that are no single COBOL copybook: PL/I, several files, and an IMS database. */
class DescriptionsTest {
  private static final HexFormat HEX = HexFormat.of();
  private static final String DBD =
      """
               DBD   NAME=BANK,ACCESS=(HIDAM,VSAM)
      *        SEGM  NAME=OLD,PARENT=0,BYTES=9
               SEGM  NAME=CUST,PARENT=0,          the root                   X
                     BYTES=3
               FIELD NAME=(ID,SEQ,U),START=1,BYTES=2
               SEGM  NAME=ACCT,PARENT=((CUST,SNGL)),BYTES=1
               FIELD NAME=(NO,SEQ,U),START=1,BYTES=1
               SEGM  NAME=POST,PARENT=ACCT,BYTES=4
               SEGM  NAME=LOAN,PARENT=CUST,BYTES=1
               FIELD NAME=(NO,SEQ,U),START=1,BYTES=1
               SEGM  NAME=RATE,PARENT=LOAN,BYTES=2
      """;

  @TempDir Path folder;

  private String text(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text).toString();
  }

  private String bytes(String name, String hex) throws IOException {
    return Files.write(folder.resolve(name), HEX.parseHex(hex.replace(" ", ""))).toString();
  }

  private static String ebcdic(String text) {
    return HEX.formatHex(text.getBytes(Charset.forName("IBM037")));
  }

  @Test
  void pliAndCobolGiveTheSameRowsAndPliWritesTheSameBytes() throws IOException {
    String cobol =
        text(
            "r.cpy",
            """
            01 R. 05 NAME PIC X(3). 05 N PIC S9(4) COMP-5. 05 PAY PIC S9(3)V99 COMP-3.
              05 DUE PIC S9V9. 05 FEE PIC S9 SIGN LEADING SEPARATE. 05 SHOWN PIC Z9.99-.
              05 RATE COMP-1. 05 KIND PIC X(2). 05 DIGITS REDEFINES KIND PIC 99.
              05 LINE-ITEM OCCURS 0 TO 3 DEPENDING ON N. 10 QTY PIC 9.
            """);
    String pli =
        text(
            "r.pli",
            """
            dcl 1 R unaligned, 2 NAME char(3), 2 N fixed bin(15), 2 PAY fixed dec(5,2),
              2 DUE pic '9VT', 2 FEE pic 'S9', 2 SHOWN pic 'Z9V.99-', 2 RATE float dec(6),
              2 * union, 3 KIND char(2), 3 DIGITS pic '99',
              2 LINE_ITEM(COUNT refer(N)), 3 QTY pic '9';
            """);
    String data =
        bytes(
            "r.dat",
            described(
                ebcdic("Ann")
                    + "000212345DF1D5"
                    + ebcdic("-7 1.50-")
                    + "41180000"
                    + ebcdic("4289")));

    String rows = Ran.of("show", data, "--copybook", pli, "--format=jsonl").done();

    assertThat(rows)
        .contains("\"PAY\":-123.45,\"DUE\":-1.5,\"FEE\":-7,\"SHOWN\":-1.50,\"RATE\":1.5")
        .isEqualTo(Ran.of("show", data, "--copybook", cobol, "--format=jsonl").done());
    Ran.of(
            "export",
            "--input",
            text("rows.jsonl", rows),
            "--copybook",
            pli,
            "--output",
            folder + "/back.dat")
        .done();
    assertThat(folder.resolve("back.dat")).hasSameBinaryContentAs(Path.of(data));
  }

  @Test
  void bitsThatShareAByteAreColumnsOfTheirOwn() throws IOException {
    String pli =
        text(
            "r.pli",
            "DCL 1 R, 2 K FIXED BIN(7), 2 ON BIT(1), 2 OFF BIT(1), 2 N BIT(14), 2 T CHAR(2) VARYING;");
    String data = bytes("r.dat", "FE 8102 0001C140");

    String rows =
        Ran.of("show", data, "--copybook", pli, "--framing=fixed", "--format=jsonl").done();

    assertThat(rows).isEqualTo("{\"K\":-2,\"ON\":true,\"OFF\":false,\"N\":258,\"T\":\"A\"}\n");
    Ran.of(
            "export",
            "--input",
            text("rows.jsonl", rows),
            "--copybook",
            pli,
            "--output",
            folder + "/back.dat")
        .done();
    assertThat(folder.resolve("back.dat")).hasSameBinaryContentAs(Path.of(data));
  }

  @Test
  void eachRecordTypeMayHaveACopybookOfItsOwn() throws IOException {
    String data = bytes("r.dat", ebcdic("A12B34"));

    assertThat(
            Ran.of(
                    "show",
                    data,
                    "--copybook",
                    text("first.cpy", "05 KIND PIC X. 05 N PIC 99."),
                    "--copybook",
                    text("second.pli", "DCL 1 OTHER, 2 KIND CHAR, 2 T CHAR(2);"),
                    "--when=KIND=A:first",
                    "--when=KIND=B:OTHER",
                    "--format=jsonl")
                .done())
        .isEqualTo(
            "{\"first\":{\"KIND\":\"A\",\"N\":12},\"OTHER\":null}\n{\"first\":null,\"OTHER\":{\"KIND\":\"B\",\"T\":\"34\"}}\n");
  }

  private static String described(String record) {
    return "%04x0000".formatted(record.length() / 2 + 4) + record;
  }

  private static String segment(String name, String data) {
    String record =
        "01800023%04x".formatted(data.length())
            + ebcdic("%-8s".formatted(name))
            + "00".repeat(21)
            + ebcdic(data);
    return described(record + (record.length() % 4 == 0 ? "" : "00"));
  }

  private static String statistics(String flags, int... counts) {
    return described(
        flags
            + "00c8"
            + IntStream.of(counts)
                .mapToObj(
                    count -> "40".repeat(8) + "00".repeat(24) + "%08x00000000".formatted(count))
                .collect(Collectors.joining()));
  }

  private Ran loadIms(String... records) throws IOException {
    return Ran.of(
        "load",
        bytes("bank.dat", statistics("0080", 0, 0, 0, 0, 0) + String.join("", records)),
        "--warehouse=" + folder + "/w.duckdb",
        "--dbd=" + text("bank.dbd", DBD),
        "--copybook="
            + text("c.cpy", "01 CUSTOMER. 05 C-KEY. 10 BANK PIC X. 10 ID PIC 9. 05 NAME PIC X."),
        "--copybook="
            + text(
                "more.cpy",
                "01 ACCT. 05 ACCT-NO PIC 9. 01 L. 05 LOAN-NO PIC 9. 01 P. 05 AMOUNT PIC 99V99."),
        "--copybook=" + text("rate.cpy", "05 PERCENT PIC 99."),
        "--segment=LOAN=L");
  }

  private String query(String sql) {
    return String.join(
        " ",
        Ran.of("query", sql, "--format=csv", "--warehouse=" + folder + "/w.duckdb")
            .done()
            .lines()
            .toList());
  }

  @Test
  void eachImsSegmentGetsATableWithTheKeysOfItsOwnParents() throws IOException {
    loadIms(
            segment("CUST", "A1x"),
            segment("ACCT", "7"),
            segment("POST", "0150"),
            segment("LOAN", "8"),
            segment("RATE", "05"),
            segment("CUST", "B2y"),
            segment("LOAN", "9"),
            segment("RATE", "06"),
            statistics("0098", 2, 1, 1, 2, 2))
        .done();

    assertThat(query("FROM bank_CUST")).startsWith("C_KEY");
    assertThat(query("FROM bank_POST")).isEqualTo("BANK,ID,ACCT_NO,AMOUNT A,1,7,1.50");
    assertThat(query("FROM bank_RATE ORDER BY 1"))
        .isEqualTo("BANK,ID,LOAN_NO,PERCENT A,1,8,5 B,2,9,6");
  }

  @Test
  void anImsUnloadThatIsCutShortLacksASegmentOrHasAnotherPrefixIsRefused() throws IOException {
    String root = segment("CUST", "A1x");

    assertThat(loadIms(root, segment("ACCT", "7")).ended(1)).contains("should end with a trailer");
    assertThat(loadIms(root, statistics("0098", 1, 1, 0, 0, 0)).ended(1))
        .contains("states 2, but the file has 1 data records");
    assertThat(
            loadIms(root.replace("01800023", "01800041"), statistics("0098", 1, 0, 0, 0, 0))
                .ended(1))
        .contains("PREFIX-LENGTH");
  }

  @Test
  void bitsAreHiddenOnlyWithTheRestOfTheirByte() throws IOException {
    String pli = text("r.pli", "DCL 1 R, 2 K CHAR, 2 ON BIT(1), 2 OFF BIT(7), 2 N BIT(8);");
    String data = bytes("r.dat", "C1 81 05");
    assertThat(Ran.of("show", data, "--copybook", pli, "--omit=ON").ended(1))
        .contains("R.ON and R.OFF share a byte");
    assertThat(
            Ran.of(
                    "show",
                    data,
                    "--copybook",
                    pli,
                    "--omit=ON",
                    "--mask=OFF=redact",
                    "--format=jsonl")
                .done())
        .isEqualTo("{\"K\":\"A\",\"OFF\":null,\"N\":5}\n");
  }
}

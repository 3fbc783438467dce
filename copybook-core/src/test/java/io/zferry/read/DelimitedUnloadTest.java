package io.zferry.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.copybook.Copybook;
import io.zferry.decode.Reject;
import io.zferry.error.ZferryException;
import io.zferry.layout.CodePage;
import io.zferry.options.ReadOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as Db2's UNLOAD DELIMITED and IBM i's CPYTOIMPF describe them. */
class DelimitedUnloadTest {
  private static final String DDL =
      """
    CREATE TABLE BANK.ACCOUNT (ID INTEGER NOT NULL, NAME VARCHAR(12), CODE CHAR(4),
      BALANCE DECIMAL(7, 2), OPENED DATE, SEEN TIMESTAMP);
    """;
  private static final String PUNCH =
      """
    LOAD DATA INDDN SYSREC LOG NO RESUME YES
     EBCDIC CCSID(00273,00000,00000)
     FORMAT DELIMITED COLDEL X'5E' CHARDEL X'7D' DECPT X'6B'
     INTO TABLE "BANK"."ACCOUNT" NUMRECS 2
     ( "ID" POSITION(*) INTEGER
     , "NAME" POSITION(*) VARCHAR
     , "BALANCE" POSITION(*) DECIMAL
     , "OPENED" POSITION(*) DATE EXTERNAL
     )
    """;
  private static final List<String> RECORDS =
      List.of(
          "1077952576,\"O, \"\"Jo\"\" \",\"AB  \",-.05,2024-02-29,2024-02-29-23.59.59.000001",
          "2,,,,,",
          "3   ,\"\",\"\",99999.9  ,\"0001-01-01\",\"9999-12-31-24.00.00.000000\"");
  private static final List<String> ROWS =
      List.of(
          "{'ID':1077952576,'NAME':'O, \\'Jo\\' ','CODE':'AB','BALANCE':-0.05,'OPENED':'2024-02-29','SEEN':'2024-02-29T23:59:59.000001'}",
          "{'ID':2,'NAME':null,'CODE':null,'BALANCE':null,'OPENED':null,'SEEN':null}",
          "{'ID':3,'NAME':'','CODE':'','BALANCE':99999.90,'OPENED':'0001-01-01','SEEN':'9999-12-31T23:59:59.999999'}");

  private static Reader reader(String ddl, String... options) {
    return new Reader(Copybook.of("account.sql", ddl), ReadOptions.DEFAULTS).with(options);
  }

  private static Reader.Result utf8(String ddl, String text, String... options) {
    return reader(ddl, "encoding=UTF-8", "max-rejects=100%")
        .with(options)
        .read(text.getBytes(UTF_8));
  }

  private static byte[] variable(List<String> records, String page) {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    for (String record : records) {
      byte[] bytes = record.getBytes(CodePage.of(page).charset());
      file.writeBytes(ByteBuffer.allocate(4).putInt((bytes.length + 4) << 16).array());
      file.writeBytes(bytes);
    }
    return file.toByteArray();
  }

  @ParameterizedTest
  @ValueSource(strings = {"037", "500", "939", "1252", "UTF-8", "1200", "UTF-16LE"})
  void everyPageAndFramingGivesTheSameRows(String page) {
    Reader reader = reader(DDL, "encoding=" + page);
    Charset charset = CodePage.of(page).charset();
    assertThat(reader.read(variable(RECORDS, page)).rows()).isEqualTo(ROWS);
    assertThat(reader.read(String.join("\n", RECORDS).getBytes(charset)).rows()).isEqualTo(ROWS);
    assertThat(reader.read((String.join("\r\n", RECORDS) + "\r\n\r\n").getBytes(charset)).rows())
        .isEqualTo(ROWS);
    String padded = RECORDS.stream().map("%-90s"::formatted).collect(Collectors.joining());
    assertThat(
            reader
                .with("lrecl=" + 90 * CodePage.of(page).space().length)
                .read(padded.getBytes(charset))
                .rows())
        .isEqualTo(ROWS);
  }

  @Test
  void loadStatementGivesTheDelimitersThePageAndTheOrder() {
    assertThat(
            reader(PUNCH + DDL)
                .read(variable(List.of("7;'Jörg''s;ß';-1234,50;2024-01-31"), "273"))
                .rows())
        .containsExactly("{'ID':7,'NAME':'Jörg's;ß','BALANCE':-1234.50,'OPENED':'2024-01-31'}");
  }

  @Test
  void ibmiScriptIsReadWithItsOwnDelimitersAndFieldOptions() {
    String script =
        """
    -- Generate SQL
    SET PATH *LIBL ;
    CREATE OR REPLACE TABLE LIB/OTHER (X INT);
    CREATE OR REPLACE TABLE LIB/CUSTOMER FOR SYSTEM NAME CUST (
      CUSTOMER_NAME FOR COLUMN CNAME GRAPHIC(3) CCSID 1200 NOT NULL DEFAULT '' ,
      BORN NUMERIC(8, 0) NOT NULL DEFAULT 0 , PAID DATE, RATE DOUBLE, BIG DECFLOAT(34),
      STAMP TIMESTAMP(3), NOTE CLOB(1M), STATE CHAR(2))
      RCDFMT CUSTR ;
    """;
    String text =
        "\uFEFF山田様\t19991231\t12/31/1999\t1,5E+003\t1,10E+99\t2024-01-31 10:00:00\t5\" pipe\tXX\n\u001A";
    assertThat(
            utf8(
                    script,
                    text,
                    "record=customer",
                    "column-delimiter=tab",
                    "string-delimiter=none",
                    "decimal-comma",
                    "date=BORN=yyyyMMdd",
                    "date=PAID=MM/dd/yyyy")
                .rows())
        .containsExactly(
            "{'CUSTOMER_NAME':'山田様','BORN':'1999-12-31','PAID':'1999-12-31','RATE':1500.0,'BIG':'1.10E+99','STAMP':'2024-01-31T10:00:00','NOTE':'5\\' pipe','STATE':'XX'}");
    assertThatThrownBy(() -> utf8(script, text))
        .hasMessageContaining("Choose one table with --record");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "1,,,1.005,, | BALANCE, DECIMAL(7,2) at offset 4: \"1.005\" is not a number",
        "1,,,100000,, | is not a number that its column can hold",
        "1,,,12-,, | is not a number",
        "2147483648,,,,, | is not a number",
        "1,,ABCDE,,, | is too long for its column",
        "1,,,,2023-02-29, | OPENED, DATE at offset 5",
        "1,,,,,2023-02-28-10.00.00.1234567 | is too long",
        "1,,,, | the number of its values is 5",
        "1,a,b,c,,, | the number of its values is 7",
        "1,\"5\" pipe\",,,, | the quotes of value 2"
      })
  void badRecordIsARejectWithItsOwnBytes(String record, String message) {
    Reader.Result read = utf8(DDL, "2,,,,,\n" + record + "\n2,,,,,\n");
    assertThat(read.rows()).containsExactly(ROWS.get(1), ROWS.get(1));
    Reject reject = read.rejects().get(0);
    assertThat(reject.record()).isEqualTo(2);
    assertThat(reject.describe().text()).contains(message);
    assertThat(Reader.bytes(reject.hex())).asString(UTF_8).isEqualTo(record);
  }

  @Test
  void rejectsLoadOnceTheDdlIsCorrected() throws IOException {
    String narrow = "CREATE TABLE T (A DEC(3,1), B VARCHAR(9))";
    Reject reject = utf8(narrow, "1.25,     ", "lrecl=10").rejects().get(0);
    assertThat(
            utf8(
                    narrow.replace("3,1", "3,2"),
                    RejectsFile.line("", reject),
                    "lrecl=10",
                    "framing=rejects")
                .rows())
        .containsExactly("{'A':1.25,'B':null}");
  }

  @Test
  void headerIsNeverLoadedAndMustHaveTheTablesOrder() {
    String names = "CREATE TABLE T (FIRST VARCHAR(9), LAST VARCHAR(9))";
    assertThat(utf8(names, "FIRST,LAST\nAl,Wu\n", "header=1").rows())
        .containsExactly("{'FIRST':'Al','LAST':'Wu'}");
    assertThatThrownBy(() -> utf8(names, "\"first\",\"last\"\nAl,Wu\n"))
        .hasMessageContaining("--header 1");
    assertThatThrownBy(() -> utf8(names, "LAST,FIRST\nWu,Al\n", "header=1"))
        .hasMessageContaining("in the order LAST, FIRST");
  }

  @Test
  void textOfTheOtherFamilyIsRefused() {
    String one = "CREATE TABLE T (A VARCHAR(99))";
    String text = "\"ROW 1  OF A FILE\"\n\"ROW 2  OF A FILE\"\n";
    assertThatThrownBy(() -> reader(one).read(text.getBytes(UTF_8)))
        .hasMessageContaining("--encoding UTF-8");
    assertThatThrownBy(() -> reader(one, "encoding=1252").read(Reader.ebcdic(text)))
        .hasMessageContaining("--encoding 037");
    assertThatThrownBy(
            () -> reader(one, "encoding=1252").read(text.getBytes(StandardCharsets.UTF_16)))
        .hasMessageContaining("--encoding UTF-16BE");
    assertThatThrownBy(() -> reader(DDL).read(String.join("\n", RECORDS).getBytes(UTF_8)))
        .hasMessageContaining("--encoding UTF-8");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "bytes=CODE",
        "floats=hex",
        "field-encoding=CODE=500",
        "framing=none",
        "framing=fixed",
        "encoding=UTF-16",
        "keep-rdw"
      })
  void optionThatNeedsPositionsOrStoredBytesIsRefused(String option) {
    assertThatThrownBy(() -> reader(DDL, option).read(variable(RECORDS, "037")))
        .isInstanceOfSatisfying(
            ZferryException.class,
            refused -> assertThat(refused.kind()).isEqualTo(ZferryException.Kind.SETUP));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16BE", "UTF-16LE"})
  void rangesAgreeWithOneReaderWhereTextHasLineEnds(String page) {
    Random random = new Random(3);
    StringBuilder file = new StringBuilder("\uFEFF");
    List<String> expected = new ArrayList<>();
    for (int id = 0; id < 400; id++) {
      String text =
          random
              .ints(random.nextInt(12), 0, 5)
              .mapToObj(List.of("\n", ",", "\"", "é", "\u0A0A")::get)
              .collect(Collectors.joining());
      file.append(id + ",\"" + text.replace("\"", "\"\"") + "\"\n");
      expected.add(
          "{'ID':" + id + ",'T':'" + text.replace("\n", "\\n").replace("\"", "\\'") + "'}");
    }
    Reader.Result read =
        reader("CREATE TABLE T (ID INT, T VARCHAR(12))", "encoding=" + page, "split-size=65")
            .read(file.toString().getBytes(Charset.forName(page)));
    assertThat(read.rows()).isEqualTo(expected);
    assertThat(read.redone()).isPositive();
  }

  @Test
  void masksFollowTheirValuesAndNoRejectShowsOne() {
    String cards =
        "CREATE TABLE T (NOTE VARCHAR(9), CARD VARCHAR(16), PIN INT, TAX CHAR(9), SSN DEC(9), N INT)";
    String sound = "\"a,b\",\"7777777777774321\",7777,777774321,777774321,1";
    StringBuilder file = new StringBuilder(sound + "\n,,,,,2\n");
    for (int at = 0; at < sound.length(); at++) {
      for (String damage : List.of("\"", ",", "x")) {
        file.append(
            new StringBuilder(sound)
                .insert(at, damage)
                .append(damage.equals("\"") ? "\"x\n" : "x\n"));
      }
    }
    Reader.Result read =
        utf8(
            cards,
            file.toString(),
            "mask=CARD=last4",
            "omit=PIN",
            "mask=TAX=redact",
            "mask=SSN=last4");
    assertThat(read.rows())
        .containsExactly(
            "{'NOTE':'a,b','CARD':'************4321','TAX':null,'SSN':4321,'N':1}",
            "{'NOTE':null,'CARD':null,'TAX':null,'SSN':null,'N':2}");
    assertThat(read.rejects())
        .hasSizeGreaterThan(50)
        .allSatisfy(
            reject ->
                assertThat(RejectsFile.line("", reject))
                    .contains("withheld")
                    .doesNotContain("7777", "373737"));
    assertThatThrownBy(
            () -> utf8(cards, RejectsFile.line("", read.rejects().get(0)), "framing=rejects"))
        .hasMessageContaining("withheld");
  }

  @Test
  void maskThatWouldHideNothingOfTheDeclaredLengthIsRefused() {
    assertThatThrownBy(() -> utf8(DDL, RECORDS.get(0), "mask=CODE=last4"))
        .hasMessageContaining("5 or more characters");
  }

  @Test
  void tokenIsThatOfTheSameValueInAnyOtherFile(@TempDir Path folder) throws IOException {
    String key =
        "mask-key=file:"
            + Files.writeString(folder.resolve("key"), "2B7E151628AED2A6ABF7158809CF4F3C");
    assertThat(
            utf8(
                    "CREATE TABLE T (A VARCHAR(20), B INT)",
                    "AB-123456,123456789",
                    key,
                    "mask=*=token")
                .rows())
        .isEqualTo(
            Reader.of("01 T. 05 A PIC X(9). 05 B PIC 9(9).", key, "mask=A=token", "mask=B=token")
                .rows(Reader.ebcdic("AB-123456123456789")))
        .noneMatch(row -> row.contains("123456"));
  }

  @Test
  void damagedStatementsAndRecordsGiveRowsOrAMessage() {
    Random random = new Random(5);
    String pieces = "\"',;()0 9.-\n\0é日";
    int read = 0;
    for (int run = 0; run < Integer.getInteger("mutations", 600); run++) {
      StringBuilder description = new StringBuilder(run % 4 == 0 ? PUNCH + DDL : DDL);
      StringBuilder text = new StringBuilder(String.join("\n", RECORDS));
      for (int edits = 1 + random.nextInt(4); edits > 0; edits--) {
        StringBuilder victim = random.nextInt(4) == 0 ? description : text;
        int at = random.nextInt(victim.length());
        victim.replace(
            at,
            at + random.nextInt(3),
            String.valueOf(pieces.charAt(random.nextInt(pieces.length())))
                .repeat(random.nextInt(4)));
      }
      String page = List.of("037", "UTF-8", "930", "1200").get(random.nextInt(4));
      byte[] data = text.toString().getBytes(CodePage.of(page).charset());
      data[random.nextInt(data.length)] ^=
          (byte) (random.nextInt(4) == 0 ? random.nextInt(256) : 0);
      try {
        reader(description.toString(), "encoding=" + page, "max-rejects=100%", "split-size=50")
            .read(Arrays.copyOf(data, data.length - random.nextInt(2)));
        read++;
      } catch (ZferryException clear) {
        assertThat(clear.kind()).as(clear.getMessage()).isNotEqualTo(ZferryException.Kind.INTERNAL);
      }
    }
    assertThat(read).isGreaterThan(200);
  }
}

package io.zferry.read;

import static io.zferry.read.Reader.ebcdic;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.copybook.Copybook;
import io.zferry.error.ZferryException;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows written by hand from the formats' descriptions, read by the cards that Db2 punches. */
class UnloadTest {
  private static final String DDL =
      """
      -- The bank's accounts
      CREATE TABLE BANK.ACCOUNT
        (ID      INTEGER NOT NULL,
         NAME    VARCHAR(8) WITH DEFAULT 'a, (b',
         BALANCE DECIMAL(7, 2),
         OPENED  DATE,
         SEEN    TIMESTAMP NOT NULL,
         TOKEN   VARCHAR(3) FOR BIT DATA NOT NULL,
         CONSTRAINT PK PRIMARY KEY (ID, SEEN)) IN DB1.TS1;
      """;
  private static final String DCLGEN =
      """
            * DCLGEN TABLE(BANK.ACCOUNT), the bank's "accounts                *
                 EXEC SQL DECLARE BANK.ACCOUNT TABLE
                 ( ID                             INTEGER NOT NULL,
                   NAME                           VARCHAR(8),
                   BALANCE                        DECIMAL(7, 2),
                   OPENED                         DATE
                 ) END-EXEC.
             01  DCLACCOUNT.
                 10 ID                   PIC S9(9) USAGE COMP.
      """;
  private static final String UNLOAD =
      """
      TEMPLATE U1
           DSN('PROD.LOAD.ACCOUNT')
           DISP(OLD,KEEP,KEEP)
      LOAD DATA INDDN U1 LOG NO  RESUME YES
       EBCDIC  CCSID(00273,00000,00000)
       SORTKEYS          4
       INTO TABLE
       "BANK    ".
       "ACCOUNT           "
       WHEN(00001:00002) = X'0012'
       NUMRECS                    2
       ( "ID                "
        POSITION(  00003:00006) INTEGER
       , "NAME"
        POSITION(  00008:00017) VARCHAR
                                NULLIF(00007)=X'FF'
       , "BALANCE"
        POSITION(  00019:00022) DECIMAL
                                NULLIF(00018)=X'FF'
       , "OPENED"
        POSITION(  00024:00033) DATE EXTERNAL
                                NULLIF(00023)=X'FF'
       , "SEEN"
        POSITION(  00034:00059) TIMESTAMP EXTERNAL
       , "TOKEN"
        POSITION(  00060:00064) VARCHAR
       )
      """;
  private static final String DSNTIAUL =
      """
        LOAD DATA LOG NO INDDN SYSREC00 INTO TABLE
            BANK.ACCOUNT
         (
         ID                  POSITION(       1         )
         INTEGER                         ,
         NAME                POSITION(       5         )
         VARCHAR
              NULLIF(      15)='?',
         BALANCE             POSITION(      16:      19)
         DECIMAL
              NULLIF(      20)='?',
         OPENED              POSITION(      21         )
         DATE EXTERNAL(           10)
              NULLIF(      31)='?'
         )
      """;
  private static final String NOPAD =
      """
      LOAD DATA INDDN SYSREC INTO TABLE "BANK"."ACCOUNT" WHEN(00001:00002 = X'0012')
       IGNOREFIELDS YES
       ( "ID" POSITION(00003:00006) INTEGER
       , "DSN_NULL_IND_00002" POSITION(00007) CHAR(1)
       , "NAME" POSITION(00008) VARCHAR NULLIF(DSN_NULL_IND_00002)=X'FF'
       , "DSN_NULL_IND_00003" POSITION(*) CHAR(1)
       , "BALANCE" POSITION(*) DECIMAL PACKED NULLIF(DSN_NULL_IND_00003)=X'FF'
       , "TOKEN" POSITION(*) VARCHAR
       )
      """;
  private static final String SEEN = ebcdic("2026-02-28-23.59.58.123456");
  private static final String FULL =
      "0012 00000001 00 0004 D4D0D340 40404040 00 0012345D 00"
          + ebcdic("2024-02-29")
          + SEEN
          + "0002 00FF40";
  private static final String NULLS =
      "0012 FFFFFFFE FF"
          + "00".repeat(10)
          + "FF 00000000 FF"
          + "00".repeat(10)
          + SEEN
          + "0000404040";
  private static final String TIAUL_ROWS =
      "00000001 0002 C182 000000000000 00 9999999C 00"
          + ebcdic("0001-01-01")
          + "00 00000002"
          + "00".repeat(10)
          + "6F 00000000 6F"
          + "00".repeat(10)
          + "6F";
  private static final List<String> TIAUL_VALUES =
      List.of(
          "{'ID':1,'NAME':'Ab','BALANCE':99999.99,'OPENED':'0001-01-01'}",
          "{'ID':2,'NAME':null,'BALANCE':null,'OPENED':null}");

  private static Reader reader(String card, String ddl, String... options) {
    ReadOptions given =
        ddl.isEmpty() ? ReadOptions.DEFAULTS : ReadOptions.DEFAULTS.with(ReadOption.DDL, "t.sql");
    Copybook copybook =
        Copybook.read(
            "punch", card.getBytes(UTF_8), given, name -> Optional.of(ddl.getBytes(UTF_8)));
    return new Reader(copybook, given).with(options);
  }

  private static String variable(String... records) {
    return Stream.of(records)
        .map(
            hex ->
                HexFormat.of().toHexDigits((short) (Reader.bytes(hex).length + 4)) + "0000" + hex)
        .collect(Collectors.joining());
  }

  @Test
  void unloadHasItsIndicatorsInFrontAndItsOwnCodePage() {
    List<String> rows = reader(UNLOAD, DDL).rows(variable(FULL, NULLS));
    assertThat(rows.get(0))
        .startsWith(
            "{'ID':1,'NAME':'MüL ','BALANCE':-123.45,'OPENED':'2024-02-29','SEEN':'2026-02-28")
        .contains("23:59:58.123456")
        .endsWith("'TOKEN':'AP8='}");
    assertThat(rows.get(1))
        .startsWith("{'ID':-2,'NAME':null,'BALANCE':null,'OPENED':null,")
        .endsWith("'TOKEN':''}");
    assertThat(reader(UNLOAD, DDL).rows(FULL + NULLS)).isEqualTo(rows);
    assertThat(reader(UNLOAD, DDL, "encoding=037").rows(FULL).get(0)).contains("'M}L '");
  }

  @Test
  void dsntiaulHasItsIndicatorsBehind() {
    assertThat(reader(DSNTIAUL, DCLGEN).rows(TIAUL_ROWS)).isEqualTo(TIAUL_VALUES);
  }

  @Test
  void cardsReadAlikeHoweverTheyWereSaved() {
    UnaryOperator<String> numbered =
        text ->
            text.lines()
                .map(line -> String.format(Locale.ROOT, "%-72s00010000\r\n", line))
                .collect(Collectors.joining());
    for (UnaryOperator<String> saved :
        List.<UnaryOperator<String>>of(
            numbered,
            text -> "\uFEFF" + numbered.apply(text),
            text -> numbered.apply(text).replace("BALANCE ", "BALANCE").replace("ID ", "ID   "),
            text -> "\uFEFF" + text + "\u001A",
            text -> text.toLowerCase(Locale.ROOT),
            text -> text.replace("\n", "\r"),
            text -> text.replace("BANK.ACCOUNT\n", "TBLNAME\n"))) {
      assertThat(reader(saved.apply(DSNTIAUL), saved.apply(DCLGEN)).rows(TIAUL_ROWS))
          .isEqualTo(TIAUL_VALUES);
    }
    assertThat(reader(DSNTIAUL + DCLGEN, "").rows(TIAUL_ROWS)).isEqualTo(TIAUL_VALUES);
  }

  @Test
  void masksFollowUnpaddedVarcharsAndKeepNulls() {
    String records =
        variable(
            "0012 00000001 00 0006 C1C2C3C4C5C6 00 1234567D 0001 07",
            "0012 00000002 FF 0000 FF 00000000 0000",
            "0012 00000003 00 0008 F1F2F3F4F5F6F7F8 00 1234567C 0009 010203");
    Reader.Result result =
        reader(NOPAD, DDL, "mask=NAME=last4", "mask=BALANCE=last4", "max-rejects=1").read(records);

    assertThat(result.rows())
        .containsExactly(
            "{'ID':1,'NAME':'**CDEF','BALANCE':-45.67,'TOKEN':'Bw=='}",
            "{'ID':2,'NAME':null,'BALANCE':null,'TOKEN':''}");
    assertThat(result.rejects().get(0).hex()).contains("5C5C5C5CF5F6F7F8" + "00" + "0004567C");
  }

  @Test
  void whatFollowsAnUnpaddedVarcharSlides() {
    String[] records = {
      "0012 00000001 00 0003 C1C2C3 00 0000001C 0001 07",
      "0012 00000002 FF 0000 FF 00000000 0000",
      "0012 00000003 00 0008 F1F2F3F4F5F6F7F8 00 1234567C 0003 010203"
    };
    List<String> values =
        List.of(
            "{'ID':1,'NAME':'ABC','BALANCE':0.01,'TOKEN':'Bw=='}",
            "{'ID':2,'NAME':null,'BALANCE':null,'TOKEN':''}",
            "{'ID':3,'NAME':'12345678','BALANCE':12345.67,'TOKEN':'AQID'}");
    assertThat(reader(NOPAD, DDL).rows(variable(records))).isEqualTo(values);
    assertThat(reader(NOPAD, DDL).rows(String.join("", records))).isEqualTo(values);
    assertThat(reader(NOPAD, DDL, "omit=NAME").rows(variable(records[0])))
        .containsExactly("{'ID':1,'BALANCE':0.01,'TOKEN':'Bw=='}");
    assertThat(reader(NOPAD, DDL, "bytes=NAME").rows(variable(records[0])))
        .containsExactly("{'ID':1,'NAME':'wcLD','BALANCE':0.01,'TOKEN':'Bw=='}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "0012 00000001 00 0009 F1F2F3F4F5F6F7F8F9 00 0000001C 0000 | has room for 8",
        "0012 00000001 00 0000 00 0000001C 0002 07 | ends before this field",
        "0012 00000001 00 0000 00 0000001C 0001 0707 | the rest is data",
        "0013 00000001 00 0000 00 0000001C 0000 | 0013"
      })
  void aRecordThatIsNotTheCardsIsRejected(String record, String reason) {
    Reader.Result result =
        reader(NOPAD, DDL, "framing=rdw", "max-rejects=1").read(variable(record));
    assertThat(result.rejects())
        .singleElement()
        .satisfies(reject -> assertThat(reject.reason().text()).contains(reason));
  }

  @Test
  void indicatorsMayAllComeFirst() {
    String card =
        """
        LOAD DATA CONTINUEIF (72) = X'FF' FLOAT(IEEE) UNICODE CCSID(00367,01208,01200) INTO TABLE T
         (A POSITION( 3 ) CHAR MIXED(002) NULLIF( 1) = X'FF', B POSITION( *) VARGRAPHIC(2),
          C POSITION( *) FLOAT(21) NULLIF( 2) = X'FF', D POSITION(*) TIME EXTERNAL, E BIGINT)
        """;
    assertThat(
            reader(card, "")
                .rows(
                    variable(
                        "00FF C3A9 0001 65E5 00000000 32342E30302E3030 8000000000000000",
                        "FF00 0000 0000 3FC00000 31322E30302E3030 0000000000000001")))
        .containsExactly(
            "{'A':'é','B':'日','C':null,'D':'24.00.00','E':-9223372036854775808}",
            "{'A':null,'B':'','C':1.5,'D':'12.00.00','E':1}");
  }

  @Test
  void tableIdsSortATableSpacesRows() {
    String card =
        """
        LOAD DATA INTO TABLE A PART 1 WHEN(1:2)=X'0001' (N POSITION(3:4) SMALLINT)
         INTO TABLE A PART 2 WHEN(1:2)=X'0001' (N POSITION(3:4) SMALLINT)
         INTO TABLE B WHEN(1:2)=X'0002' (D POSITION(7:16) DATE EXTERNAL)
        """;
    String data = variable("0001 0005", "0002 00000000" + ebcdic("31.12.2026"), "0001 0006");
    assertThat(reader(card, "", "split-tables", "date=D=dd.MM.yyyy").read(data).tables())
        .containsExactly(List.of("{'N':5}", "{'N':6}"), List.of("{'D':'2026-12-31'}"));
  }

  @Test
  void aLaterAlterTableGivesTheScale() {
    String altered = DDL + "ALTER TABLE BANK.ACCOUNT ALTER BALANCE SET DATA TYPE DEC(7,3);";
    assertThat(reader(DSNTIAUL, altered).rows(TIAUL_ROWS).get(0)).contains("9999.999");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(A INT); ALTER TABLE T ADD K CHAR(2) NOT NULL WITH DEFAULT FOR BIT DATA;",
        "(A CHAR(2) FOR BIT DATA); ALTER TABLE T RENAME COLUMN A TO K;",
        "(A CHAR(2) FOR BIT DATA, K CHAR(2)); ALTER TABLE T DROP COLUMN K RESTRICT; ALTER TABLE T RENAME COLUMN A TO K;",
        "(A CHAR(2), K CHAR(2) FOR BIT DATA); ALTER TABLE T RENAME COLUMN A TO K;"
      })
  void bitDataStaysBytesThroughAnyAlter(String ddl) {
    Reader reader =
        reader(
            "LOAD DATA INTO TABLE T (K POSITION(1:2) CHAR(2))",
            "CREATE TABLE T " + ddl,
            "framing=fixed");
    assertThat(reader.rows("C140")).containsExactly("{'K':'wUA='}");
  }

  @ParameterizedTest
  @CsvSource({
    "ACCOUNT, create alter, 9999.999",
    "BANK.ACCOUNT, alter create, 9999.999",
    "OTHER.ACCOUNT, create alter, 99999.99"
  })
  void anAlterCountsWithoutItsSchemaAndInAnyFile(String table, String order, String balance) {
    Map<String, String> files =
        Map.of(
            "create",
            DDL,
            "alter",
            "ALTER TABLE " + table + " ALTER BALANCE SET DATA TYPE DEC(7,3);");
    ReadOptions options = ReadOptions.DEFAULTS;
    for (String file : order.split(" ", -1)) {
      options = options.with(ReadOption.DDL, file);
    }
    Copybook copybook =
        Copybook.read(
            "punch",
            DSNTIAUL.getBytes(UTF_8),
            options,
            name -> Optional.ofNullable(files.get(name)).map(text -> text.getBytes(UTF_8)));
    assertThat(new Reader(copybook, options).rows(TIAUL_ROWS).get(0)).contains(":" + balance + ",");
  }

  @Test
  void fieldOptionsReachVarcharsAndDates() {
    Reader reader =
        reader(
            UNLOAD, DDL, "field-encoding=NAME=037", "null-if=SEEN=SEEN:2026-02-28-23.59.58.123456");
    assertThat(reader.rows(FULL).get(0)).contains("'NAME':'M}L '", "'SEEN':null");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "INTO TABLE T (A POSITION(1:4) DECIMAL) | `` | line 1: A: the scale of this DECIMAL is unknown",
        "INTO TABLE T (A POSITION(1:4) DECIMAL(7)) | `` | scale of this DECIMAL is unknown",
        "INTO TABLE T (A POSITION(1:4) DECIMAL) | CREATE TABLE T (A MONEY) | scale of this DECIMAL",
        "INTO TABLE T (A POSITION(1:4) DECIMAL) | CREATE TABLE T (A DEC(9,2)) | cannot take 4 bytes",
        "INTO TABLE T (A DECIMAL(7,1)) | CREATE TABLE T (A DEC(7,2)) | [7, 2] in the DDL",
        "INTO TABLE T (A INTEGER) | CREATE TABLE U (A INT) | the DDL defines [U]",
        "INTO TABLE T (A INTEGER) | 01 A PIC X. | has no CREATE TABLE",
        "INTO TABLE T (A VARCHAR) | `` | maximum length is unknown",
        "INTO TABLE T (A POSITION(1:4) INTEGER, B POSITION(4) CHAR(1)) | `` | B overlaps A",
        "INTO TABLE T (A INTEGER EXTERNAL) | `` | an EXTERNAL number needs one length",
        "INTO TABLE T (A DECIMAL EXTERNAL(9)) | `` | scale of this DECIMAL is unknown",
        "INTO TABLE T (A DECIMAL EXTERNAL(9,1)) | CREATE TABLE T (A DEC(7,2)) | not that of the DDL",
        "INTO TABLE T (A CLOB) | `` | \"CLOB\" cannot be read",
        "FORMAT INTERNAL INTO TABLE T (A CHAR) | `` | FORMAT INTERNAL cannot be read",
        "FORMAT DELIMITED INTO TABLE T (A DECIMAL) | `` | scale of this DECIMAL is unknown",
        "FORMAT DELIMITED INTO TABLE T | `` | Supply its CREATE TABLE",
        "FORMAT DELIMITED COLDEL '.' INTO TABLE T (A INT) | `` | three different signs",
        "FORMAT DELIMITED COLDEL ';;' INTO TABLE T (A INT) | `` | expected one character",
        "FORMAT DELIMITED INTO TABLE T (A INT NULLIF(1)='?') | `` | cannot be used with FORMAT",
        "INTO TABLE T (A INT) LOAD INDDN X INTO TABLE U (A INT) | `` | Keep only the LOAD",
        "INTO TABLE T (A VARCHAR(3) NULLIF(B)='?', B CHAR(1)) | `` | comes after a VARCHAR",
        "UNICODE INTO TABLE T (A INT NULLIF(5)='?') | `` | Write them in hexadecimal",
        "CCSID(4711) INTO TABLE T (A INT) | `` | not support CCSID 4711",
        "INTO TABLE T (A INT | `` | expected ), but found the end"
      })
  void whatWouldBeAGuessIsRefused(String statement, String ddl, String message) {
    assertThatThrownBy(() -> reader("LOAD DATA " + statement, ddl).rows("00"))
        .isInstanceOf(ZferryException.class)
        .hasMessageContaining(message);
  }

  @Test
  void aDamagedCardGivesALayoutOrAMessage() {
    Random random = new Random(7);
    int refused = 0;
    for (int i = 0; i < 3000; i++) {
      StringBuilder card = new StringBuilder(List.of(UNLOAD, DSNTIAUL, NOPAD).get(i % 3) + DDL);
      int at = random.nextInt(card.length());
      card.replace(
          at,
          at + random.nextInt(6),
          List.of("", "(", ")", ",", "9", "'", "\"", "*").get(random.nextInt(8)));
      try {
        assertThat(Copybook.of("punch", card.toString()).layout(ReadOptions.DEFAULTS).length())
            .isPositive();
      } catch (ZferryException clear) {
        refused++;
      }
    }
    assertThat(refused).isBetween(500, 2900);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "DSN_IDENTITY | DECIMAL(3,1) NOT NULL GENERATED ALWAYS AS IDENTITY (START WITH 1, CACHE 20)",
        "DSN_ROWID | ROWID NOT NULL GENERATED ALWAYS",
        "DSN_RCTIMESTAMP | TIMESTAMP NOT NULL GENERATED ALWAYS FOR EACH ROW ON UPDATE AS ROW CHANGE TIMESTAMP",
        "DSN_ROWBEGIN | TIMESTAMP(12) NOT NULL GENERATED ALWAYS AS ROW BEGIN",
        "DSN_ROWEND | TIMESTAMP(12) NOT NULL GENERATED AS ROW END",
        "DSN_TRANSACTIONSTID | TIMESTAMP(12) GENERATED ALWAYS AS TRANSACTION START ID",
        "DSN_OWN | CHAR(2) GENERATED ALWAYS AS (DATA CHANGE OPERATION)"
      })
  void aGeneratedColumnHasItsOwnName(String punched, String definition) {
    String type = punched.equals("DSN_IDENTITY") ? "DECIMAL" : "CHAR(2)";
    String card = "LOAD DATA INTO TABLE T (" + punched + " POSITION(1:2) " + type + ")";
    for (String ddl :
        List.of(
            "CREATE TABLE T (A INT, OWN " + definition + ")",
            "CREATE TABLE T (A INT); ALTER TABLE T ADD OWN " + definition)) {
      assertThat(reader(card, ddl, "framing=fixed").rows(type.equals("DECIMAL") ? "125C" : "C1C2"))
          .containsExactly(
              type.equals("DECIMAL")
                  ? "{'OWN':12.5}"
                  : punched.equals("DSN_ROWID") ? "{'OWN':'wcI='}" : "{'OWN':'AB'}");
    }
  }

  @Test
  void theHighestTimestampIsTheLastMicrosecond() {
    assertThat(
            reader(
                    "LOAD DATA INTO TABLE T (ENDS POSITION(1:26) TIMESTAMP EXTERNAL)",
                    "",
                    "framing=fixed")
                .rows(ebcdic("9999-12-31-24.00.00.000000")))
        .containsExactly("{'ENDS':'9999-12-31T23:59:59.999999'}");
  }
}

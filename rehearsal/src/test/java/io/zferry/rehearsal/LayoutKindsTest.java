package io.zferry.rehearsal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Whatever describes the records, the JCL step ships it with its members, and the rows are the
 * same.
 */
@Timeout(120)
class LayoutKindsTest {
  private static final String PROGRAM =
      """
             IDENTIFICATION DIVISION.
             PROGRAM-ID. POST.
             DATA DIVISION.
             WORKING-STORAGE SECTION.
             01  COUNTERS. 05 N PIC 9.
                 COPY POSTING.
             PROCEDURE DIVISION.
                 GOBACK.
      """;

  private final Cloud cloud = new Cloud("DirectRunner");
  private final Postings postings = Postings.of(1, 40, 0);
  @TempDir Path folder;

  @AfterEach
  void close() {
    cloud.close();
  }

  private void submit(byte[] data, String recfm, int lrecl, String layout, String... statements)
      throws Exception {
    JobStep step =
        new JobStep(
            Files.write(folder.resolve("data"), data),
            Files.writeString(folder.resolve("LAYOUT"), layout, UTF_8),
            recfm,
            lrecl,
            List.of(statements));
    try (Submission submission = new Submission(cloud)) {
      assertThat(submission.run(step, folder, false)).as(submission.spool()).isZero();
    }
  }

  @Test
  void aCopybookAProgramAndAPliStructureGiveTheSameRows() throws Exception {
    Files.writeString(folder.resolve("POSTING"), Postings.COPYBOOK, UTF_8);
    Files.writeString(
        folder.resolve("FIELDS"),
        "2 POSTING_ID FIXED BIN(31), 2 AMOUNT FIXED DEC(11,2), 2 NOTE CHAR(10)",
        UTF_8);
    submit(postings.bytes(), "FB", 20, Postings.COPYBOOK, "TABLE=" + Cloud.TABLE);
    submit(
        postings.bytes(), "FB", 20, PROGRAM, "TABLE=" + Cloud.TABLE + "_program", "RECORD=POSTING");
    submit(
        postings.bytes(),
        "FB",
        20,
        " DCL 1 POSTING,\n %INCLUDE FIELDS;;",
        "TABLE=" + Cloud.TABLE + "_pli");
    assertThat(cloud.bigQuery.rows(Cloud.TABLE))
        .hasSize(40)
        .isEqualTo(cloud.bigQuery.rows(Cloud.TABLE + "_program"))
        .isEqualTo(cloud.bigQuery.rows(Cloud.TABLE + "_pli"));
  }

  @Test
  void anImsUnloadTakesItsDbdAndFurtherCopybooksFromSyslib() throws Exception {
    Files.writeString(
        folder.resolve("BANKDBD"),
        """
         SEGM NAME=CUST,PARENT=0,BYTES=1
         FIELD NAME=(ID,SEQ,U),START=1,BYTES=1
         SEGM NAME=ACCT,PARENT=CUST,BYTES=3
        """,
        UTF_8);
    Files.writeString(folder.resolve("ACCOUNT"), "       01 ACCT. 05 BALANCE PIC 999.", UTF_8);
    String entry = "00".repeat(32) + "0000000100000000";
    String unload =
        "00580000"
            + "00800050"
            + "00".repeat(80)
            + "00280000"
            + "018000230001C3E4E2E340404040"
            + "00".repeat(21)
            + "F7"
            + "002A0000"
            + "028000230003C1C3C3E340404040"
            + "00".repeat(21)
            + "F1F2F3"
            + "00580000"
            + "00980050"
            + entry
            + entry;
    submit(
        HexFormat.of().parseHex(unload),
        "VB",
        4092,
        "       01 CUST. 05 ID PIC 9.",
        "TABLE=" + Cloud.TABLE,
        "DBD=BANKDBD",
        "EXTRA-COPYBOOK=ACCOUNT");
    assertThat(cloud.bigQuery.rows(Cloud.TABLE + "_ACCT"))
        .hasToString("[{\"ID\":7,\"BALANCE\":123}]");
  }
}

package io.zferry.journal.toolbox;

import static io.zferry.journal.FakeIbmI.column;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.ibm.as400.access.AS400Structure;
import com.ibm.as400.access.ProgramParameter;
import io.debezium.ibmi.db2.journal.retrieve.RetrievalCriteria;
import io.debezium.ibmi.db2.journal.retrieve.RetrievalCriteria.JournalCode;
import io.zferry.database.jdbc.Database;
import io.zferry.journal.Images;
import io.zferry.journal.collect.JournalSystem;
import io.zferry.journal.collect.JournalSystem.Receiver;
import io.zferry.journal.landing.FileColumn;
import io.zferry.journal.landing.JournalPosition;
import io.zferry.journal.landing.QualifiedName;
import io.zferry.journal.landing.TableLayout;
import io.zferry.layout.CodePage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.DataTruncation;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.sql.Types;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.h2.tools.SimpleResultSet;
import org.junit.jupiter.api.Test;

/** What is sent to an IBM i, and what is made of its answers. Nothing here connects to one. */
class ToolboxTest {
  private static final QualifiedName FILE = new QualifiedName("BANK", "A\"B");
  private static final TableLayout LAYOUT =
      new TableLayout(
          List.of(
              column("N", "DECIMAL", 5, 2),
              column("V", "VARCHAR", 4, 0),
              new FileColumn("D", "DATE", 4, 0, 37, "MDY-"),
              new FileColumn("T", "TIME", 3, 0, 37, "HMS:"),
              column("S", "TIMESTMP", 0, 0)),
          List.of());

  @Test
  void theCallHasTheBytesThatDebeziumSends() {
    JournalPosition from = new JournalPosition(new QualifiedName("JRN", "RCV0007"), "", 12);
    ProgramParameter[] call =
        RetrieveCall.parameters(
            new QualifiedName("JRN", "QSQJRN"), from, -16, 4096, CodePage.IBM037.charset());
    RetrievalCriteria criteria = new RetrievalCriteria();
    criteria.reset();
    criteria.withReceiverRange("RCV0007", "JRN", "RCV0007", "JRN");
    criteria.withFromEnt(BigInteger.valueOf(12));
    criteria.withEnd(new BigInteger("18446744073709551600"));
    criteria.withJrnCde(
        new JournalCode[] {JournalCode.R, JournalCode.C, JournalCode.F, JournalCode.D});
    criteria.withLenNullPointerIndicatorVarLength();
    byte[] theirs = new AS400Structure(criteria.getStructure()).toBytes(criteria.getObject());
    // We round the last key's record up from 22 bytes to a multiple of four.
    ByteBuffer expected =
        ByteBuffer.allocate(theirs.length + 2).put(theirs).putInt(theirs.length - 22, 24);

    assertThat(call)
        .allMatch(parameter -> parameter.getParameterType() == ProgramParameter.PASS_BY_REFERENCE);
    assertThat(call[0].getOutputDataLength()).isEqualTo(4096);
    assertThat(Stream.of(call).skip(1).map(ProgramParameter::getInputData))
        .containsExactly(
            new byte[] {0, 0, 16, 0},
            Images.text("QSQJRN    JRN", 20),
            Images.text("RJNE0200", 8),
            expected.array(),
            new byte[4]);
  }

  @Test
  void theSnapshotAsksForBytesAndWaitsForLockedRows() {
    assertThat(new SnapshotQuery(FILE, LAYOUT).sql())
        .isEqualTo(
            "SELECT HEX(T.\"N\"), CAST(T.\"V\" AS VARCHAR(4) FOR BIT DATA), CHAR(T.\"D\", ISO),"
                + " CHAR(T.\"T\", ISO), CHAR(T.\"S\"), RRN(T) FROM \"BANK\".\"A\"\"B\" T"
                + " FOR READ ONLY WITH CS WAIT FOR OUTCOME");
  }

  @Test
  void theCatalogsRowsGiveColumnsAndReceivers() throws SQLException {
    Database database = new Database("jdbc:h2:mem:", null, null, List.of());
    try (Connection connection = database.connect();
        Statement views = connection.createStatement()) {
      views.execute(
          """
          CREATE SCHEMA QSYS2;
          CREATE VIEW QSYS2.SYSCOLUMNS2 AS SELECT *, 'L' SYSTEM_TABLE_SCHEMA, 'F' SYSTEM_TABLE_NAME
          FROM (VALUES (2, 'D', 'DATE    ', 4, NULL, 0, 37, 'MDY', ' ', NULL, NULL),
            (3, 'B', 'INTEGER ', 9, 2, NULL, NULL, NULL, NULL, NULL, NULL),
            (1, 'S', 'TIMESTMP', 10, NULL, 6, 37, NULL, NULL, NULL, NULL))
            C(ORDINAL_POSITION, COLUMN_NAME, DATA_TYPE, LENGTH, NUMERIC_SCALE, DATETIME_PRECISION,
            CCSID, DATE_FORMAT, DATE_SEPARATOR, TIME_FORMAT, TIME_SEPARATOR);
          CREATE VIEW QSYS2.SYSCST AS SELECT 'L' CONSTRAINT_SCHEMA, 'K' CONSTRAINT_NAME,
            'L' SYSTEM_TABLE_SCHEMA, 'F' SYSTEM_TABLE_NAME, 'PRIMARY KEY' CONSTRAINT_TYPE;
          CREATE VIEW QSYS2.SYSKEYCST AS SELECT 'L' CONSTRAINT_SCHEMA, 'K' CONSTRAINT_NAME,
            'S' COLUMN_NAME;
          CREATE VIEW QSYS2.JOURNAL_INFO AS SELECT 'L' JOURNAL_LIBRARY, 'F' JOURNAL_NAME,
            'YES' DELETE_RECEIVER_OPTION, 'FLDBDY' MINIMIZE_ESD_FOR_FILES;
          CREATE VIEW QSYS2.JOURNAL_RECEIVER_INFO AS SELECT 'L' JOURNAL_LIBRARY, 'F' JOURNAL_NAME,
            'L' JOURNAL_RECEIVER_LIBRARY, 'R1' JOURNAL_RECEIVER_NAME, 'noon' ATTACH_TIMESTAMP,
            'ATTACHED' STATUS, 5 FIRST_SEQUENCE_NUMBER, 18446744073709551600 LAST_SEQUENCE_NUMBER,
            NULL NEXT_JOURNAL_RECEIVER_LIBRARY, NULL NEXT_JOURNAL_RECEIVER""");
      SystemCatalog catalog = new SystemCatalog(database, connection);
      TableLayout layout = catalog.describe(new QualifiedName("L", "F"));
      assertThat(layout.key()).containsExactly("S");
      assertThat(catalog.settings(new QualifiedName("L", "F")))
          .isEqualTo(new JournalSystem.JournalAttributes(true, true));
      assertThat(layout.imageBytes()).isEqualTo(26 + 8 + 4);
      assertThat(layout.columns().get(1).dateForm()).isEqualTo("MM dd yy");
      assertThat(catalog.receivers(new QualifiedName("L", "F")))
          .containsExactly(
              new Receiver(
                  new JournalPosition(new QualifiedName("L", "R1"), "noon", -16),
                  5,
                  "ATTACHED",
                  null));
    }
  }

  private static byte[] copied(Object... row) throws SQLException, IOException {
    SimpleResultSet rows = new SimpleResultSet();
    Stream.of(row).forEach(value -> rows.addColumn(null, Types.OTHER, 0, 0));
    rows.addRow(row);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    assertThat(new SnapshotQuery(FILE, LAYOUT).copy(rows, out)).isOne();
    return out.toByteArray();
  }

  @Test
  void aSnapshotsRowIsTheImageThatAnEntryWouldHold() throws SQLException, IOException {
    List<String> values = Arrays.asList("-1.25", "AB C", "12-31-26", "23:59:01", null);
    ByteBuffer expected = ByteBuffer.allocate(LAYOUT.rowBytes());
    expected.put(Images.image(LAYOUT, values)).put(Images.indicators(values)).putLong(7);
    assertThat(copied("00125D", Images.text("AB C", 4), "2026-12-31", "23.59.01", null, 7L))
        .isEqualTo(expected.array());
    assertThatThrownBy(() -> copied("0000125D", null, null, null, null, 7L))
        .hasMessageContaining("4 bytes for N");
  }

  @Test
  void aSnapshotStopsAtAValueThatTheDriverOnlyWarnsAbout() {
    SimpleResultSet rows =
        new SimpleResultSet() {
          @Override
          public SQLWarning getWarnings() {
            return new DataTruncation(1, false, true, -1, -1);
          }
        };
    IntStream.range(0, 6).forEach(column -> rows.addColumn(null, Types.OTHER, 0, 0));
    rows.addRow(null, null, null, null, null, 7L);
    assertThatThrownBy(
            () -> new SnapshotQuery(FILE, LAYOUT).copy(rows, new ByteArrayOutputStream()))
        .hasMessageContaining("column N in");
  }
}

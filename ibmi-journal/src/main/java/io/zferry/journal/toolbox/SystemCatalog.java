package io.zferry.journal.toolbox;

import io.zferry.database.jdbc.Database;
import io.zferry.error.ZferryException;
import io.zferry.journal.collect.JournalSystem;
import io.zferry.journal.collect.JournalSystem.DataFile;
import io.zferry.journal.collect.JournalSystem.Receiver;
import io.zferry.journal.landing.FileColumn;
import io.zferry.journal.landing.JournalPosition;
import io.zferry.journal.landing.QualifiedName;
import io.zferry.journal.landing.TableLayout;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The questions that the views of QSYS2 answer. */
record SystemCatalog(Database database, Connection connection) {
  private static final String FILES =
      """
      SELECT T.TABLE_NAME, T.SYSTEM_TABLE_NAME, O.JOURNALED, O.JOURNAL_LIBRARY, O.JOURNAL_NAME,
        O.JOURNAL_IMAGES
      FROM QSYS2.SYSTABLES T
      JOIN TABLE(QSYS2.OBJECT_STATISTICS(CAST(? AS VARCHAR(10)), '*FILE')) O
        ON O.OBJNAME = T.SYSTEM_TABLE_NAME
      WHERE T.SYSTEM_TABLE_SCHEMA = ? AND T.TABLE_TYPE IN ('T', 'P') AND T.FILE_TYPE = 'D'
        AND T.SYSTEM_TABLE = 'N'
      ORDER BY T.TABLE_NAME""";
  private static final String OF_FILE = " WHERE SYSTEM_TABLE_SCHEMA = ? AND SYSTEM_TABLE_NAME = ?";
  private static final String MEMBERS = "SELECT COUNT(*) FROM QSYS2.SYSPARTITIONSTAT" + OF_FILE;

  /** SYSCOLUMNS lacks the formats of dates and times. */
  private static final String COLUMNS =
      "SELECT COLUMN_NAME, DATA_TYPE, LENGTH, NUMERIC_SCALE, DATETIME_PRECISION, \"CCSID\","
          + " DATE_FORMAT, DATE_SEPARATOR, TIME_FORMAT, TIME_SEPARATOR FROM QSYS2.SYSCOLUMNS2"
          + OF_FILE
          + " ORDER BY ORDINAL_POSITION";

  private static final String KEY =
      """
      SELECT K.COLUMN_NAME FROM QSYS2.SYSKEYCST K JOIN QSYS2.SYSCST C
        ON C.CONSTRAINT_SCHEMA = K.CONSTRAINT_SCHEMA AND C.CONSTRAINT_NAME = K.CONSTRAINT_NAME
      WHERE C.SYSTEM_TABLE_SCHEMA = ? AND C.SYSTEM_TABLE_NAME = ?
        AND C.CONSTRAINT_TYPE = 'PRIMARY KEY'
      ORDER BY K.COLUMN_NAME""";
  private static final String RECEIVERS =
      """
      SELECT JOURNAL_RECEIVER_LIBRARY, JOURNAL_RECEIVER_NAME, ATTACH_TIMESTAMP, STATUS,
        FIRST_SEQUENCE_NUMBER, LAST_SEQUENCE_NUMBER, NEXT_JOURNAL_RECEIVER_LIBRARY,
        NEXT_JOURNAL_RECEIVER
      FROM QSYS2.JOURNAL_RECEIVER_INFO WHERE JOURNAL_LIBRARY = ? AND JOURNAL_NAME = ?""";

  private static final String SETTINGS =
      "SELECT DELETE_RECEIVER_OPTION, MINIMIZE_ESD_FOR_FILES FROM QSYS2.JOURNAL_INFO"
          + " WHERE JOURNAL_LIBRARY = ? AND JOURNAL_NAME = ?";

  private interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  List<DataFile> files(String library) {
    return rows(
        FILES,
        new QualifiedName(library, library),
        row ->
            new DataFile(
                text(row, "TABLE_NAME"),
                new QualifiedName(library, text(row, "SYSTEM_TABLE_NAME")),
                text(row, "JOURNALED").equals("YES")
                    ? object(row, "JOURNAL_LIBRARY", "JOURNAL_NAME")
                    : null,
                text(row, "JOURNAL_IMAGES").equals("*BOTH")));
  }

  int members(QualifiedName file) {
    return rows(MEMBERS, file, row -> row.getInt(1)).get(0);
  }

  TableLayout describe(QualifiedName file) {
    return new TableLayout(
        rows(COLUMNS, file, SystemCatalog::column),
        rows(KEY, file, row -> text(row, "COLUMN_NAME")));
  }

  private static FileColumn column(ResultSet row) throws SQLException {
    String type = text(row, "DATA_TYPE");
    String format = "";
    if (type.equals("DATE") || type.equals("TIME")) {
      format =
          text(row, type + "_FORMAT").replace("*", "")
              + Objects.toString(row.getString(type + "_SEPARATOR"), "");
    }
    return new FileColumn(
        text(row, "COLUMN_NAME"),
        type,
        row.getInt(type.equals("TIMESTMP") ? "DATETIME_PRECISION" : "LENGTH"),
        row.getInt("NUMERIC_SCALE"),
        row.getInt("CCSID"),
        format);
  }

  JournalSystem.JournalAttributes settings(QualifiedName journal) {
    return rows(
            SETTINGS,
            journal,
            row ->
                new JournalSystem.JournalAttributes(
                    text(row, "DELETE_RECEIVER_OPTION").equals("YES"),
                    !List.of("NO", "").contains(text(row, "MINIMIZE_ESD_FOR_FILES"))))
        .stream()
        .findFirst()
        .orElseThrow(
            () ->
                ZferryException.setup("QSYS2.JOURNAL_INFO does not list the journal %s.", journal));
  }

  List<Receiver> receivers(QualifiedName journal) {
    return rows(
        RECEIVERS,
        journal,
        row ->
            new Receiver(
                new JournalPosition(
                    object(row, "JOURNAL_RECEIVER_LIBRARY", "JOURNAL_RECEIVER_NAME"),
                    text(row, "ATTACH_TIMESTAMP"),
                    unsigned(row, "LAST_SEQUENCE_NUMBER")),
                unsigned(row, "FIRST_SEQUENCE_NUMBER"),
                text(row, "STATUS"),
                text(row, "NEXT_JOURNAL_RECEIVER").isEmpty()
                    ? null
                    : object(row, "NEXT_JOURNAL_RECEIVER_LIBRARY", "NEXT_JOURNAL_RECEIVER")));
  }

  private static long unsigned(ResultSet row, String column) throws SQLException {
    return Objects.requireNonNullElse(row.getBigDecimal(column), BigDecimal.ZERO).longValue();
  }

  private static QualifiedName object(ResultSet row, String library, String name)
      throws SQLException {
    return new QualifiedName(text(row, library), text(row, name));
  }

  private static String text(ResultSet row, String column) throws SQLException {
    return Objects.toString(row.getString(column), "").strip();
  }

  private <T> List<T> rows(String sql, QualifiedName object, RowReader<T> reader) {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      statement.setString(1, object.library());
      statement.setString(2, object.name());
      List<T> found = new ArrayList<>();
      try (ResultSet row = statement.executeQuery()) {
        while (row.next()) {
          found.add(reader.read(row));
        }
      }
      return found;
    } catch (SQLException failed) {
      throw database.failure("Reading the catalog of " + object.library(), failed);
    }
  }
}

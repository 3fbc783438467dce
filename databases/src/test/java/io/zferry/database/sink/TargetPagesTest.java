package io.zferry.database.sink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.database.jdbc.Database;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** H2 holds each product's catalog, under that product's name. */
public class TargetPagesTest {
  private final Database database =
      new Database("jdbc:h2:mem:;MODE=MSSQLServer", null, null, List.of());
  private final TargetDatabase h2 = TargetDatabase.open(database, Map.of());

  TargetPagesTest() throws SQLException {}

  /** Stands for those of SQL Server's functions that give a name back. */
  public static String same(String name) {
    return name;
  }

  /** Stands for COLLATIONPROPERTY, for collations that are named by their page. */
  public static String property(String collation, String property) {
    return property.equals("CodePage") ? collation : null;
  }

  /** Stores text as a database does whose page is Latin-1, with a best fit for one letter. */
  public static final class Latin1 implements org.h2.api.Trigger {
    @Override
    public void fire(Connection connection, Object[] before, Object[] row) {
      row[0] = row[0].toString().replace('Ł', 'L').replaceAll("[^\\x00-\\xFF]", "?");
    }
  }

  @AfterEach
  void close() throws SQLException {
    h2.close();
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }

  private long insert(String product, String... texts) throws SQLException {
    DatabaseMetaData about =
        proxy(
            DatabaseMetaData.class,
            (self, method, given) ->
                method.getName().startsWith("getDatabaseProduct")
                    ? product
                    : method.invoke(h2.connection().getMetaData(), given));
    Connection connection =
        proxy(
            Connection.class,
            (self, method, given) ->
                method.getName().equals("getMetaData")
                    ? about
                    : method.invoke(h2.connection(), given));
    TargetTable table = TargetTable.read(connection, "T");
    CheckedRows rows =
        new CheckedRows(
            database,
            table.name(),
            table.columns(),
            new BatchedInserts(new TargetDatabase(database, connection), table.name()));
    Stream.of(texts).forEach(text -> rows.add(List.of(new Cell.Text(text))));
    return rows.finish();
  }

  @ParameterizedTest
  @CsvSource({
    "Microsoft SQL Server, 1252, Zoë €, Łódź, U+0141",
    "Microsoft SQL Server, 1250, Łódź, Ñu, U+00D1",
    "Microsoft SQL Server, 437, Ñu, œuf, U+0153",
    "Microsoft SQL Server, 932, 髙橋①, ¥5, U+00A5",
    "Microsoft SQL Server, 949, 똠, é, U+00E9",
    "Microsoft SQL Server, 1252, é, 😀, U+1F600",
    "DSN13015, 37, é, €, U+20AC",
    "DB2 UDB for AS/400, 1141, €, ¤, U+00A4",
    "QSQ07050, 273, ß, Ａ, U+FF21",
    "DB2/LINUXX8664, 819, é, ’, U+2019"
  })
  void aCharacterThatTheColumnsPageLacksIsRefusedWithItsPlace(
      String product, int page, String kept, String lost, String character) throws SQLException {
    catalogs(page, 167);

    assertThat(insert(product, kept)).isOne();
    assertThatThrownBy(() -> insert(product, kept, lost))
        .hasMessageContainingAll(
            "T, row 2 ", "does not fit NAME ", "has no character " + character);
  }

  @ParameterizedTest
  @CsvSource({
    "Microsoft SQL Server, 1252, 231",
    "Microsoft SQL Server, 65001, 167",
    "QSQ07050, 1200, 0",
    "DSN13015, 1208, 0"
  })
  void aUnicodeColumnTakesEveryCharacter(String product, int page, int type) throws SQLException {
    catalogs(page, type);

    assertThat(insert(product, "Ł日😀")).isOne();
  }

  @ParameterizedTest
  @CsvSource({"Oracle, Łódź, U+0141", "DB2 UDB for AS/400, 日本, U+65E5"})
  void whereThePageIsUnknownTheCharactersMustComeBack(String product, String lost, String character)
      throws SQLException {
    catalogs(1399, 0);
    h2.execute(
        "CREATE TRIGGER LOSSY BEFORE INSERT ON T FOR EACH ROW CALL '"
            + Latin1.class.getName()
            + "'");

    assertThat(insert(product, "Zoë", "why?")).isEqualTo(2);
    assertThatThrownBy(() -> insert(product, "é", "L?", lost, lost))
        .hasMessageContainingAll("T, row 3: NAME ", "did not keep the character " + character);
  }

  @Test
  void anIdentityThatDb2ForZosAlwaysGeneratesIsRefusedBeforeAnyRow() throws SQLException {
    catalogs(37, 0);
    h2.execute(
        "ALTER TABLE T ADD ID INT GENERATED ALWAYS AS IDENTITY; INSERT INTO SYSIBM.SYSCOLUMNS VALUES ('PUBLIC', 'T', 'ID', 'INT', 0, 'I')");

    assertThatThrownBy(() -> insert("DSN13015"))
        .hasMessageContainingAll("ID in ", "SET GENERATED BY DEFAULT");
  }

  private void catalogs(int page, int sqlServerType) throws SQLException {
    h2.execute(
        """
        CREATE TABLE T (NAME VARCHAR(20));
        CREATE SCHEMA SYS; CREATE SCHEMA SYSIBM; CREATE SCHEMA QSYS2; CREATE SCHEMA SYSCAT;
        CREATE ALIAS OBJECT_ID FOR '@.same'; CREATE ALIAS QUOTENAME FOR '@.same';
        CREATE ALIAS COLLATIONPROPERTY FOR '@.property';
        CREATE TABLE SYS.COLUMNS (OBJECT_ID, NAME, SYSTEM_TYPE_ID, COLLATION_NAME) AS VALUES ('PUBLIC.T', 'NAME', ~, '#');
        CREATE TABLE SYSIBM.SYSCOLUMNS (TBCREATOR, TBNAME, NAME, COLTYPE, CCSID) AS VALUES ('PUBLIC', 'T', 'NAME', 'CLOB', #);
        CREATE TABLE QSYS2.SYSCOLUMNS (TABLE_SCHEMA, TABLE_NAME, COLUMN_NAME, DATA_TYPE, CCSID) AS VALUES ('PUBLIC', 'T', 'NAME', 'VARCHAR', #);
        CREATE TABLE SYSCAT.COLUMNS (TABSCHEMA, TABNAME, COLNAME, CODEPAGE) AS VALUES ('PUBLIC', 'T', 'NAME', #);
        ALTER TABLE SYS.COLUMNS ADD GENERATED_ALWAYS_TYPE INT;
        ALTER TABLE SYSIBM.SYSCOLUMNS ADD "DEFAULT" CHAR;
        ALTER TABLE SYSCAT.COLUMNS ADD GENERATED CHAR
        """
            .replace("@", TargetPagesTest.class.getName())
            .replace("#", Integer.toString(page))
            .replace("~", Integer.toString(sqlServerType)));
  }
}

package io.zferry.database.copy;

import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.database.jdbc.SqlDialect;
import io.zferry.database.source.SourceColumn;
import io.zferry.database.source.SourceColumn.Family;
import java.sql.Types;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TargetTypesTest {
  @ParameterizedTest
  @CsvSource({
    "SQL_SERVER, TEXT, text, 2147483647, 0, NVARCHAR(MAX)",
    "SQL_SERVER, INSTANT, timestamptz, 35, 6, DATETIMEOFFSET(6)",
    "SQL_SERVER, BOOLEAN, bool, 1, 0, BIT",
    "POSTGRESQL, TIMESTAMP, datetime2, 27, 7, VARCHAR(64)",
    "POSTGRESQL, OFFSET_TIMESTAMP, datetimeoffset, 30, 3, VARCHAR(64)",
    "DB2, DECIMAL, numeric, 32, 2, VARCHAR(256)",
    "DB2, BOOLEAN, bit, 1, 0, SMALLINT",
    "IBM_I, INSTANT, timestamptz, 35, 6, TIMESTAMP(6)",
    "IBM_I, TEXT, varchar, 20, 0, NVARCHAR(20)"
  })
  void anotherKindOfDatabaseGetsATypeThatHoldsEveryValue(
      SqlDialect target, Family family, String name, int length, int scale, String expected) {
    PortableTypes types = new PortableTypes(target);
    assertThat(
            types.sql(types.held(new SourceColumn("c", family, Types.OTHER, name, length, scale))))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "SQL_SERVER, nvarchar, 1073741823, 0, nvarchar(max)",
    "SQL_SERVER, int identity, 10, 0, int",
    "SQL_SERVER, money, 19, 4, money",
    "SQL_SERVER, timestamp, 8, 0, binary(8)",
    "DB2, CHAR FOR BIT DATA, 16, 0, CHAR(16) FOR BIT DATA",
    "DB2, TIME, 8, 0, TIME",
    "IBM_I, NUMERIC, 9, 2, 'NUMERIC(9,2)'",
    "POSTGRESQL, timestamptz, 32, 3, timestamptz"
  })
  void theSameKindGetsItsOwnType(
      SqlDialect dialect, String name, int length, int scale, String expected) {
    SourceColumn column = new SourceColumn("c", Family.SPELT, Types.OTHER, name, length, scale);
    assertThat(NativeTypes.described(dialect, column)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"TEXT, varchar, varchar", "TIMESTAMP, datetime, timestamp"})
  void sqlServersLossyTypesTakeNoOtherTypesValues(Family family, String target, String source) {
    assertThat(
            new PortableTypes(SqlDialect.SQL_SERVER)
                .keeps(
                    new SourceColumn("c", family, Types.OTHER, target, 9, 3),
                    new SourceColumn("c", family, Types.OTHER, source, 9, 3),
                    false))
        .isFalse();
  }
}

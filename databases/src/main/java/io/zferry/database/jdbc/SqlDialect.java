package io.zferry.database.jdbc;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The kinds of database whose differences matter here. */
public enum SqlDialect {
  POSTGRESQL("jdbc:postgresql:"),
  SQL_SERVER("jdbc:sqlserver:"),
  DB2("jdbc:db2:"),
  IBM_I("jdbc:as400:"),
  /** MariaDB too. */
  MYSQL("jdbc:(mysql|mariadb):"),
  H2("jdbc:h2:"),
  OTHER("");

  private final String prefix;

  SqlDialect(String prefix) {
    this.prefix = prefix;
  }

  public static SqlDialect of(String url) {
    return Stream.of(values())
        .filter(each -> Pattern.compile(each.prefix).matcher(url).lookingAt())
        .findFirst()
        .orElseThrow();
  }

  /** Whether it is Db2 on any platform. */
  public boolean isDb2() {
    return this == DB2 || this == IBM_I;
  }
}

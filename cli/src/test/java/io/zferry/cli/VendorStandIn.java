package io.zferry.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DataTruncation;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A driver that makes H2 act as Db2's and SQL Server's drivers are documented to. Its URLs have a
 * vendor's prefix, then {@link #MARK} and H2's own URL, so no vendor's driver takes them.
 */
public final class VendorStandIn extends org.h2.Driver {
  static final String MARK = "stand-in:";

  /** A number that stands for bad decimal data. */
  static final int BAD_DECIMAL = 666;

  /** A second that stands for Db2's highest timestamp. */
  static final String HIGHEST = "9999-12-31 23:59:59";

  /** The statements that were sent, and the isolation levels that were set. */
  static final List<String> SENT = new CopyOnWriteArrayList<>();

  private static final Pattern OWN_URL =
      Pattern.compile("jdbc:(?:db2|sqlserver):" + MARK + "(.*?)(;transaction isolation=none)?");

  /** Stands for SQL Server's DB_NAME. */
  public static String databaseName() {
    return "H2";
  }

  @Override
  public boolean acceptsURL(String url) {
    return OWN_URL.matcher(url).matches();
  }

  @Override
  public Connection connect(String url, Properties settings) throws SQLException {
    Matcher parts = OWN_URL.matcher(url);
    assertThat(parts.matches()).isTrue();
    return new Quirks(new org.h2.Driver().connect(parts.group(1), settings), parts.group(2) != null)
        .as(Connection.class);
  }

  /** Passes calls on to one of H2's objects. */
  private static final class Quirks implements InvocationHandler {
    private static final Set<Class<?>> WRAPPED =
        Set.of(Statement.class, PreparedStatement.class, ResultSet.class, ResultSetMetaData.class);

    private final Object real;
    private final boolean commitsAtOnce;
    private @Nullable SQLWarning warning;

    Quirks(Object real, boolean commitsAtOnce) {
      this.real = real;
      this.commitsAtOnce = commitsAtOnce;
    }

    <T> T as(Class<T> type) {
      return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, this));
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object[] given) throws Throwable {
      String name = method.getName();
      if (name.equals("setTransactionIsolation")) {
        SENT.add("isolation " + given[0]);
        return null;
      } else if (commitsAtOnce && name.matches("setAutoCommit|getTransactionIsolation")) {
        return Connection.TRANSACTION_NONE;
      } else if (name.matches("execute\\w*|prepareStatement") && given != null) {
        SENT.add((String) given[0]);
        given[0] =
            ((String) given[0])
                .replace("COUNT_BIG", "COUNT")
                .replaceFirst("^SET IDENTITY_INSERT .*", "VALUES 1");
      } else if (name.matches("next|clearWarnings")) {
        warning = null;
      }
      try {
        Object result = method.invoke(real, given);
        return WRAPPED.contains(method.getReturnType())
            ? new Quirks(result, commitsAtOnce).as(method.getReturnType())
            : altered(name, given, result);
      } catch (InvocationTargetException failed) {
        throw failed.getCause();
      }
    }

    private @Nullable Object altered(String name, Object[] given, @Nullable Object result) {
      if (name.equals("getLong") && Long.valueOf(BAD_DECIMAL).equals(result)) {
        warning = new DataTruncation((Integer) given[0], false, true, -1, -1);
        return 0L;
      } else if (name.equals("getColumnTypeName") && "BINARY VARYING".equals(result)) {
        return "VARCHAR() FOR BIT DATA";
      } else if (name.equals("getString") && HIGHEST.equals(result)) {
        return "9999-12-31-24.00.00.000000";
      }
      return name.equals("getWarnings") ? warning : result;
    }
  }
}

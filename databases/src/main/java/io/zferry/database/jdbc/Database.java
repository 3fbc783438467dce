package io.zferry.database.jdbc;

import static io.zferry.error.OptionRef.option;

import io.zferry.error.ZferryException;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How to connect to a database. It holds no password, so it may be serialized and printed.
 *
 * @param driverJars further jars to look for the driver in, local or gs://
 */
public record Database(
    String url, @Nullable String user, @Nullable Secret password, List<String> driverJars)
    implements Serializable {
  /** A property such as password= or accessToken=, or the forms //user:x@host and user/x@host. */
  private static final Pattern INLINE_SECRET =
      Pattern.compile(
          "(?i)(password\\d?|passwd|pwd|secret|token|apikey)\\s*=|//[^/?;@]*:[^?;=@]*@|:\\w+/[^/=;?]+@");

  /** SQLSTATE classes: lost connection, deadlock, want of resources, operator's intervention. */
  private static final Pattern PASSING = Pattern.compile("(08|40|53|57)...");

  public Database {
    if (INLINE_SECRET.matcher(url).find()) {
      throw ZferryException.setup(
          "The JDBC URL holds a password or token, which would reach logs and job options. Remove it, and set %s to env:VARIABLE, file:PATH or projects/P/secrets/NAME.",
          option("password"));
    }
    if (!url.startsWith("jdbc:")) {
      throw ZferryException.setup("A JDBC URL looks like jdbc:postgresql://HOST/DATABASE.");
    }
    driverJars = List.copyOf(driverJars);
  }

  public SqlDialect dialect() {
    return SqlDialect.of(url);
  }

  /** Opens a connection, which the caller closes. */
  public Connection connect() {
    return connect(Map.of());
  }

  /** The same, with settings for the driver. */
  public Connection connect(Map<String, String> settings) {
    Properties properties = new Properties();
    properties.putAll(settings);
    if (dialect() == SqlDialect.IBM_I) {
      // Else jt400 opens a window to ask for a password that is missing or wrong.
      properties.setProperty("prompt", "false");
    }
    if (dialect() == SqlDialect.MYSQL) {
      // Else a TINYINT(1) of 2 reads as true, and a YEAR as its first of January.
      properties.setProperty("tinyInt1isBit", "false");
      properties.setProperty("yearIsDateType", "false");
    }
    if (user != null) {
      properties.setProperty("user", user);
    }
    String revealed = password == null ? null : password.reveal();
    if (revealed != null) {
      properties.setProperty("password", revealed);
    }
    try {
      Driver driver = Drivers.find(url, driverJars);
      return driver.connect(url, properties);
    } catch (SQLException refused) {
      // The cause is left out, and the text cleaned, in case a driver quotes its properties.
      String reason = String.valueOf(refused.getMessage());
      throw new ZferryException(
          kind(refused),
          "Cannot connect to "
              + url
              + ": "
              + (revealed == null ? reason : reason.replace(revealed, "***")));
    }
  }

  /** Words the failure of {@code what}, such as "Reading orders". */
  public ZferryException failure(String what, SQLException cause) {
    SQLException first = Objects.requireNonNullElse(cause.getNextException(), cause);
    return new ZferryException(
        kind(first), what + " failed at " + url + ": " + first.getMessage(), cause);
  }

  private static ZferryException.Kind kind(SQLException failure) {
    String state = String.valueOf(failure.getSQLState());
    if (PASSING.matcher(state).matches()) {
      return ZferryException.Kind.SERVICE;
    }
    return state.matches("2[23]...") ? ZferryException.Kind.DATA : ZferryException.Kind.SETUP;
  }
}

package io.zferry.database.insert;

import static io.zferry.error.OptionRef.option;
import static java.util.Objects.requireNonNull;

import io.zferry.database.jdbc.SqlTable;
import io.zferry.error.ZferryException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * One run of the LOAD utility through the driver's zLoad. It adds rows, so it is never repeated.
 */
final class Db2Load {
  /** The highest return code of a load that may be good. */
  static final int WARNING = 4;

  private record Result(int returnCode, String log) {}

  private Db2Load() {}

  /** Returns the messages that need attention after a good load. */
  static List<String> run(
      Connection connection, SqlTable table, LoadFile file, LoadStatement statement) {
    String advice =
        "The table may hold some of the rows, so check it before you load again. If utility "
            + statement.utilityId()
            + " is stopped, end it with -TERM UTILITY("
            + statement.utilityId()
            + ").";
    Result result;
    try {
      result = call(connection, statement, file.path());
    } catch (InvocationTargetException failed) {
      throw new ZferryException(
          ZferryException.Kind.SERVICE,
          "LOAD of "
              + table
              + " failed: "
              + requireNonNull(failed.getCause()).getMessage()
              + "\n"
              + advice,
          failed.getCause());
    } catch (ReflectiveOperationException lacking) {
      throw ZferryException.setup(
              "This driver does not support zLoad, which needs IBM's driver 4.22 or later. Upgrade it, or use %s.",
              option("method", "insert"))
          .causedBy(lacking);
    }
    UtilityLog log = new UtilityLog(result.log());
    List<String> doubts = log.doubts(file.records());
    if (result.returnCode() > WARNING || result.returnCode() < 0 || !doubts.isEmpty()) {
      throw ZferryException.data(
          "LOAD of "
              + table
              + " ended with return code "
              + result.returnCode()
              + doubts.stream().map(doubt -> "; " + doubt).collect(Collectors.joining())
              + ".\n"
              + advice
              + "\n"
              + result.log().stripTrailing());
    }
    return log.restrictions();
  }

  // The driver is the user's, in a class loader of its own, so its types cannot be named here.
  private static Result call(Connection connection, LoadStatement statement, Path file)
      throws ReflectiveOperationException {
    Class<?> db2 =
        Class.forName(
            "com.ibm.db2.jcc.DB2Connection", false, connection.getClass().getClassLoader());
    Object result =
        db2.getMethod("zLoad", String.class, String.class, String.class)
            .invoke(connection, statement.text(), file.toString(), statement.utilityId());
    return new Result(
        (Integer) result.getClass().getMethod("getReturnCode").invoke(result),
        Objects.toString(result.getClass().getMethod("getMessage").invoke(result), ""));
  }
}

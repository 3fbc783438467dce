package io.zferry.journal.toolbox;

import static io.zferry.error.OptionRef.option;

import com.ibm.as400.access.AS400;
import com.ibm.as400.access.AS400Exception;
import com.ibm.as400.access.AS400JDBCConnection;
import com.ibm.as400.access.AS400Message;
import com.ibm.as400.access.AS400SecurityException;
import com.ibm.as400.access.ErrorCompletingRequestException;
import com.ibm.as400.access.ObjectDoesNotExistException;
import com.ibm.as400.access.ProgramParameter;
import com.ibm.as400.access.QSYSObjectPathName;
import com.ibm.as400.access.QSYSPermission;
import com.ibm.as400.access.ServiceProgramCall;
import io.zferry.database.jdbc.Database;
import io.zferry.database.jdbc.SqlDialect;
import io.zferry.error.ZferryException;
import io.zferry.journal.collect.JournalSystem;
import io.zferry.journal.landing.FileColumn;
import io.zferry.journal.landing.JournalPosition;
import io.zferry.journal.landing.QualifiedName;
import io.zferry.journal.landing.TableLayout;
import io.zferry.layout.CodePage;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * An IBM i, through jt400. Program calls share the JDBC connection's sign-on and its TLS setting.
 */
public final class ToolboxSystem implements JournalSystem, AutoCloseable {
  private static final String NO_ENTRIES = "CPF7062";
  private static final Set<String> NOT_AUTHORISED = Set.of("CPF9802", "CPF9820");
  private static final Set<String> ENTRIES_LOST = Set.of("CPF7053", "CPF7054", "CPF9801");

  private final Database database;
  private final Connection connection;
  private final SystemCatalog catalog;
  private final AS400 system;

  private ToolboxSystem(Database database, AS400JDBCConnection connection) {
    this.database = database;
    this.connection = connection;
    catalog = new SystemCatalog(database, connection);
    system = connection.getSystem();
  }

  public static ToolboxSystem open(Database database) {
    if (database.dialect() != SqlDialect.IBM_I) {
      throw ZferryException.setup(
          "A journal can be read only from an IBM i. Use %s.", option("jdbc", "jdbc:as400://HOST"));
    }
    return new ToolboxSystem(
        database, (AS400JDBCConnection) database.connect(Map.of("block size", "512")));
  }

  @Override
  public String user() {
    return system.getUserId();
  }

  @Override
  public CodePage page() {
    return FileColumn.page(system.getCcsid());
  }

  @Override
  public boolean has(Authority authority) {
    QualifiedName object = authority.object();
    String path = QSYSObjectPathName.toPath(object.library(), object.name(), authority.type());
    try {
      return QSYSPermission.hasObjectAuthorities(
          system, "*CURRENT", path, authority.rights().toArray(String[]::new));
    } catch (AS400Exception refused) {
      if (NOT_AUTHORISED.contains(refused.getAS400Message().getID())) {
        return false;
      }
      throw failure("Checking the authority to " + object, refused);
    } catch (AS400SecurityException
        | ErrorCompletingRequestException
        | IOException
        | InterruptedException
        | ObjectDoesNotExistException failed) {
      throw failure("Checking the authority to " + object, failed);
    }
  }

  @Override
  public List<DataFile> files(String library) {
    return catalog.files(library);
  }

  @Override
  public int members(QualifiedName file) {
    return catalog.members(file);
  }

  @Override
  public TableLayout describe(QualifiedName file) {
    return catalog.describe(file);
  }

  @Override
  public JournalAttributes settings(QualifiedName journal) {
    return catalog.settings(journal);
  }

  @Override
  public List<Receiver> receivers(QualifiedName journal) {
    return catalog.receivers(journal);
  }

  @Override
  public Optional<byte[]> retrieve(
      QualifiedName journal, JournalPosition from, long to, int bufferBytes) {
    ProgramParameter[] parameters =
        RetrieveCall.parameters(journal, from, to, bufferBytes, page().charset());
    ServiceProgramCall call =
        new ServiceProgramCall(
            system,
            RetrieveCall.PROGRAM,
            RetrieveCall.PROCEDURE,
            ServiceProgramCall.NO_RETURN_VALUE,
            parameters);
    call.setAlignOn16Bytes(true);
    try {
      if (call.run()) {
        return Optional.of(parameters[0].getOutputData());
      }
    } catch (AS400SecurityException
        | ErrorCompletingRequestException
        | IOException
        | InterruptedException
        | ObjectDoesNotExistException failed) {
      throw failure("Reading " + journal, failed);
    }
    List<AS400Message> messages = List.of(call.getMessageList());
    if (!messages.isEmpty()
        && messages.stream().allMatch(each -> NO_ENTRIES.equals(each.getID()))) {
      return Optional.empty();
    }
    String refusal =
        messages.stream()
            .map(message -> message.getID() + " " + message.getText())
            .collect(Collectors.joining(" ", "Reading from " + from + " failed: ", ""));
    throw ENTRIES_LOST.stream().anyMatch(refusal::contains)
        ? ZferryException.data(
            "%s Restore the receiver, or discard its changes with %s.",
            refusal, option("resnapshot"))
        : ZferryException.setup(refusal);
  }

  @Override
  public long snapshot(QualifiedName file, TableLayout layout, OutputStream out)
      throws IOException {
    SnapshotQuery query = new SnapshotQuery(file, layout);
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(query.sql())) {
      return query.copy(rows, out);
    } catch (SQLException failed) {
      throw database.failure("Reading " + file, failed);
    }
  }

  private static ZferryException failure(String what, Exception cause) {
    if (cause instanceof InterruptedException) {
      Thread.currentThread().interrupt();
    }
    return new ZferryException(
        cause instanceof IOException ? ZferryException.Kind.SERVICE : ZferryException.Kind.SETUP,
        what + " failed: " + cause.getMessage(),
        cause);
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException failed) {
      throw database.failure("Disconnecting", failed);
    } finally {
      system.disconnectAllServices();
    }
  }
}

package io.zferry.database.source;

import io.zferry.database.jdbc.Database;
import io.zferry.error.ZferryException;
import java.util.HashMap;
import java.util.Map;

/** A run's sessions: one for each database and user, opened when it is first needed. */
public final class SourceSessions implements AutoCloseable {
  private final SourceSession.Sharing sharing;
  private final Map<String, SourceSession> open = new HashMap<>();
  private final Map<String, ZferryException> refused = new HashMap<>();

  public SourceSessions(SourceSession.Sharing sharing) {
    this.sharing = sharing;
  }

  /** A sign-on that fails is not tried again, since that could lock the account. */
  public synchronized SourceSession of(Database database) {
    String key = database.toString();
    ZferryException earlier = refused.get(key);
    if (earlier != null) {
      throw earlier;
    }
    try {
      return open.computeIfAbsent(key, unused -> SourceSession.open(database, sharing));
    } catch (ZferryException failed) {
      refused.put(key, failed);
      throw failed;
    }
  }

  @Override
  public synchronized void close() {
    open.values().forEach(SourceSession::close);
  }
}

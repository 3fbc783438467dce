package io.zferry.database.sink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.database.jdbc.Database;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TargetDatabaseTest {
  @Test
  void aConnectionWithoutTransactionsIsSentNothing() {
    List<String> calls = new ArrayList<>();
    Connection none =
        (Connection)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Connection.class},
                (proxy, method, arguments) -> {
                  calls.add(method.getName());
                  return Connection.TRANSACTION_NONE;
                });
    Database database =
        new Database("jdbc:as400://127.0.0.1;transaction isolation=none", null, null, List.of());
    assertThatThrownBy(() -> TargetDatabase.begin(database, none))
        .hasMessageContaining("has no transactions");
    assertThat(calls).containsExactly("getTransactionIsolation");
  }
}

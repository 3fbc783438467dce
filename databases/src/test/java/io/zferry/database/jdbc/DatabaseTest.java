package io.zferry.database.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.api.client.http.javanet.NetHttpTransport;
import com.google.auth.oauth2.AccessToken;
import com.google.auth.oauth2.GoogleCredentials;
import io.zferry.cloud.GoogleAccess;
import io.zferry.testkit.GoogleStandIn;
import io.zferry.testkit.secrets.SecretManagerService;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DatabaseTest {
  private static final String PASSWORD = "Tr0ub4dör &3";
  private static final GoogleAccess NOWHERE = GoogleAccess.at("http://127.0.0.1:1/");

  @TempDir Path folder;

  private Secret saved(byte[] bytes) throws IOException {
    return new Secret("file:" + Files.write(folder.resolve("password"), bytes), NOWHERE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "jdbc:postgresql://127.0.0.1/d?user=u&password=hunter2",
        "jdbc:postgresql://u:hunter2@127.0.0.1/d",
        "postgresql://u:hunter2@127.0.0.1/d",
        "jdbc:postgresql://127.0.0.1/d?sslpassword=hunter2",
        "jdbc:sqlserver://127.0.0.1;Password = {hunter2}",
        "jdbc:sqlserver://127.0.0.1;accessToken=hunter2",
        "jdbc:db2://127.0.0.1:446/D:user=u;password=hunter2;",
        "jdbc:as400://127.0.0.1;PWD=hunter2",
        "jdbc:oracle:thin:u/hunter2@127.0.0.1:1521/d"
      })
  void aPasswordInTheUrlIsRefusedAndNotRepeated(String url) {
    assertThatThrownBy(() -> new Database(url, null, null, List.of()))
        .hasMessageContaining("holds a password")
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @CsvSource({
    "jdbc:postgresql://127.0.0.1:5432/d?user=a@b.iam, POSTGRESQL",
    "jdbc:sqlserver://127.0.0.1:1433;user=a@b;authentication=ActiveDirectoryPassword, SQL_SERVER",
    "jdbc:as400://127.0.0.1/LIB, IBM_I"
  })
  void theOpenDriversAreShipped(String url, SqlDialect dialect) throws SQLException {
    assertThat(new Database(url, null, null, List.of()).dialect()).isEqualTo(dialect);
    assertThat(Drivers.find(url, List.of()).acceptsURL(url)).isTrue();
  }

  @Test
  void otherDatabasesNeedTheUsersDriver() {
    assertThatThrownBy(() -> Drivers.find("jdbc:oracle:thin:@127.0.0.1:1521/D", List.of()))
        .hasMessageContaining("--driver-jar");
    assertThatThrownBy(() -> Drivers.find("jdbc:db2://127.0.0.1/D", List.of("absent.jar")))
        .hasMessageContaining("absent.jar: no such file");
  }

  @Test
  void aPasswordAsAnArgumentIsRefusedAndNotRepeated() {
    assertThatThrownBy(() -> new Secret("hunter2", NOWHERE))
        .hasMessageContaining("env:VARIABLE")
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"%s", "%s\n", "%s\r\n", "\uFEFF%s\r\n\r\n"})
  void aPasswordFileReadsAlikeHoweverItWasSaved(String form) throws IOException {
    assertThat(saved(form.formatted(PASSWORD).getBytes(UTF_8)).reveal()).isEqualTo(PASSWORD);
  }

  @Test
  void aPasswordFileInUtf16OrWithNothingInItIsRefused() {
    for (byte[] bytes : List.of(PASSWORD.getBytes(StandardCharsets.UTF_16), new byte[0])) {
      assertThatThrownBy(() -> saved(bytes).reveal()).hasMessageContaining("one line of UTF-8");
    }
  }

  @Test
  void theEnvironmentGivesAPassword() {
    assertThat(new Secret("env:NO_GCE_CHECK", NOWHERE).reveal()).isEqualTo("true");
    assertThatThrownBy(() -> new Secret("env:ZFERRY_UNSET", NOWHERE).reveal())
        .hasMessageContaining("ZFERRY_UNSET is not set");
  }

  @Test
  void secretManagerGivesTheLatestVersionUnlessOneIsNamed() {
    try (GoogleStandIn google = new GoogleStandIn()) {
      SecretManagerService secrets =
          new SecretManagerService(google)
              .addVersion("projects/p/secrets/s", "old")
              .addVersion("projects/p/secrets/s", PASSWORD)
              .addVersion("projects/p/locations/l/secrets/s", PASSWORD)
              .addVersion("projects/p/locations/l/secrets/s", "new");
      GoogleAccess access =
          GoogleAccess.at(google.rootUrl())
              .withCredentials(
                  GoogleCredentials.create(new AccessToken("token", null)), new NetHttpTransport());
      assertThat(new Secret("projects/p/secrets/s", access).reveal()).isEqualTo(PASSWORD);
      assertThat(new Secret("projects/p/locations/l/secrets/s/versions/1", access).reveal())
          .isEqualTo(PASSWORD);
      assertThat(google.requests())
          .containsExactly(
              "GET /v1/projects/p/secrets/s/versions/latest:access",
              "GET /v1/projects/p/locations/l/secrets/s/versions/1:access");
      assertThatThrownBy(() -> new Secret("projects/q/secrets/s", access).reveal())
          .hasMessageContaining("Reading the secret projects/q/secrets/s failed: 404");
      secrets.corrupt(1);
      assertThat(
              new Secret("projects/p/secrets/s", access.withFirstPause(Duration.ofMillis(1)))
                  .reveal())
          .isEqualTo(PASSWORD);
    }
  }

  @Test
  void aDatabaseThatHasConnectedStillHoldsNoPassword() throws IOException, SQLException {
    String url = "jdbc:h2:mem:" + UUID.randomUUID();
    try (Connection owner = DriverManager.getConnection(url, "sa", "hunter2")) {
      Database database = new Database(url, "sa", saved("hunter2".getBytes(UTF_8)), List.of());
      database.connect().close();
      assertThat(database + new String(SerializationUtils.serialize(database), UTF_8))
          .doesNotContain("hunter2");
      saved("hunter3".getBytes(UTF_8));
      assertThatThrownBy(database::connect)
          .hasMessageContaining("Wrong user name or password")
          .hasMessageNotContaining("hunter3")
          .hasNoCause();
    }
  }

  @Test
  void aTableIsFoundAsItsDatabaseWouldFindIt() throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:h2:mem:")) {
      connection
          .createStatement()
          .execute("CREATE TABLE t(a INT); CREATE TABLE \"t\"(a INT); CREATE TABLE \"x.\"\"y\"()");
      assertThat(new Catalog(connection).find("public.t")).contains(new SqlTable("PUBLIC", "T"));
      assertThat(new Catalog(connection).find("\"t\"")).contains(new SqlTable("PUBLIC", "t"));
      assertThat(new Catalog(connection).find("[X.\"Y]").map(SqlTable::sql))
          .contains("\"PUBLIC\".\"x.\"\"y\"");
      assertThat(new Catalog(connection).find("_")).isEmpty();
    }
  }
}

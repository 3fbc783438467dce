package io.zferry.zos.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.api.client.http.ByteArrayContent;
import com.google.api.client.http.GenericUrl;
import com.google.api.client.http.HttpRequestFactory;
import com.google.api.client.http.HttpTransport;
import com.google.auth.oauth2.GoogleCredentials;
import com.google.auth.oauth2.ServiceAccountCredentials;
import com.google.gson.Gson;
import io.zferry.cloud.GoogleAccess;
import io.zferry.cloud.Retries;
import io.zferry.cloud.storage.Bucket;
import io.zferry.zos.control.Keyword;
import io.zferry.zos.control.Statements;
import io.zferry.zos.host.Spool;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;

/**
 * A step's connection to Google Cloud. It uses only the credentials given, and never probes for
 * others.
 */
public final class Connection {
  private final Statements statements;
  private final GoogleAccess access;
  private final GoogleCredentials credentials;

  /** Each retry prints a line in the spool. */
  public Connection(Statements statements, Spool spool) {
    this(statements, Optional.empty(), spool);
  }

  /** A key at {@code keyPath} is used in place of any other. */
  public Connection(Statements statements, Optional<String> keyPath, Spool spool) {
    this.statements = statements;
    HttpTransport transport = Transport.of(statements);
    credentials = Secrets.credentials(keyPath, statements.text(Keyword.KEYFILE), transport);
    // One identity for all services, so that they share one token.
    access =
        GoogleAccess.at(null)
            .withCredentials(credentials, transport, spool::print)
            .withFirstPause(Duration.ofMillis(statements.number(Keyword.PAUSE, 500)));
  }

  /** Access to a service such as {@code storage}, whose name replaces a star in ENDPOINT. */
  public GoogleAccess to(String service) {
    return statements
        .text(Keyword.ENDPOINT)
        .map(url -> access.movedTo(url.replace("*", service)))
        .orElse(access);
  }

  public Bucket bucket() {
    return new Bucket(to("storage"));
  }

  /**
   * Sends JSON to a service of which only one call is used.
   *
   * @param what the start of a failure's message
   */
  public void post(String service, String path, Record body, String what) {
    GoogleAccess there = to(service);
    GenericUrl url =
        new GenericUrl(there.rootUrl("https://" + service + ".googleapis.com/") + path);
    ByteArrayContent json =
        new ByteArrayContent(
            "application/json; charset=UTF-8", new Gson().toJson(body).getBytes(UTF_8));
    HttpRequestFactory requests = there.transport().createRequestFactory(there.initializer());
    Retries.call(
        there,
        what,
        () -> {
          requests.buildPostRequest(url, json).execute().ignore();
          return url;
        });
  }

  /** The project that PROJECT names, or else the key's own. */
  public String project() {
    return statements
        .text(Keyword.PROJECT)
        .or(
            () ->
                Optional.ofNullable(
                    credentials instanceof ServiceAccountCredentials key
                        ? key.getProjectId()
                        : null))
        .orElseGet(() -> statements.require(Keyword.PROJECT))
        .toLowerCase(Locale.ROOT);
  }
}

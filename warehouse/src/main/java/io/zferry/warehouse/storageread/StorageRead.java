package io.zferry.warehouse.storageread;

import com.google.api.gax.core.FixedCredentialsProvider;
import com.google.api.gax.core.NoCredentialsProvider;
import com.google.api.gax.rpc.ApiException;
import com.google.cloud.bigquery.storage.v1.BigQueryReadClient;
import com.google.cloud.bigquery.storage.v1.BigQueryReadSettings;
import com.google.cloud.bigquery.storage.v1.DataFormat;
import com.google.cloud.bigquery.storage.v1.ReadSession;
import io.zferry.cloud.GoogleAccess;
import io.zferry.cloud.Retries;
import io.zferry.cloud.bigquery.ReadableTable;
import io.zferry.error.ZferryException;
import io.zferry.rows.RowPiece;
import io.zferry.rows.RowSet;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** BigQuery's Storage Read API. The client's own retries, which last a day, are turned off. */
public record StorageRead(GoogleAccess access, String project) implements Serializable {
  /** A stream's records are one part of an export, and each part costs the host a call. */
  private static final int MOST_STREAMS = 256;

  private static final Duration REPLY_TIMEOUT = Duration.ofMinutes(3);

  /** The streams of a table, each of which any worker can read. */
  public RowSet rows(String name, ReadableTable table) {
    ReadSession session;
    try (BigQueryReadClient client = client()) {
      ReadSession.Builder wanted =
          ReadSession.newBuilder().setTable(table.path()).setDataFormat(DataFormat.AVRO);
      wanted
          .getReadOptionsBuilder()
          .getAvroSerializationOptionsBuilder()
          .setEnableDisplayNameAttribute(true);
      session =
          retried(
              name,
              () ->
                  client.createReadSession(
                      "projects/" + project, wanted.build(), table.ordered() ? 1 : MOST_STREAMS));
    }
    String schema = session.getAvroSchema().getSchema();
    List<RowPiece> pieces = new ArrayList<>();
    for (int i = 0; i < session.getStreamsCount(); i++) {
      String title = session.getStreamsCount() == 1 ? name : name + ", stream " + (i + 1);
      pieces.add(new StreamPiece(this, title, schema, session.getStreams(i).getName()));
    }
    if (pieces.isEmpty()) {
      pieces.add(new StreamPiece(this, name, schema, null));
    }
    return new RowSet(pieces, table.rows(), () -> {});
  }

  BigQueryReadClient client() {
    URI root = URI.create(access.rootUrl("https://bigquerystorage.googleapis.com/"));
    boolean plain = root.getScheme().equals("http");
    try {
      BigQueryReadSettings.Builder settings = BigQueryReadSettings.newBuilder();
      var session = settings.createReadSessionSettings();
      session.setRetrySettings(session.getRetrySettings().toBuilder().setMaxAttempts(1).build());
      var rows = settings.readRowsSettings().setWaitTimeoutDuration(REPLY_TIMEOUT);
      rows.setRetrySettings(rows.getRetrySettings().toBuilder().setMaxAttempts(1).build());
      return BigQueryReadClient.create(
          settings
              .setEndpoint(root.getHost() + ":" + (root.getPort() < 0 ? 443 : root.getPort()))
              // gRPC sends no token in the clear, and plain http serves loopback only.
              .setCredentialsProvider(
                  plain
                      ? NoCredentialsProvider.create()
                      : FixedCredentialsProvider.create(access.credentials()))
              .setTransportChannelProvider(
                  BigQueryReadSettings.defaultGrpcTransportProviderBuilder()
                      .setChannelConfigurator(channel -> plain ? channel.usePlaintext() : channel)
                      .build())
              .build());
    } catch (IOException failed) {
      throw new ZferryException(
          ZferryException.Kind.SERVICE,
          "Cannot reach BigQuery at " + root + ": " + failed.getMessage(),
          failed);
    }
  }

  /** Makes a call, with the same retries as a REST call has. */
  <T> T retried(String name, Supplier<T> call) {
    return Retries.call(
        access,
        "Reading " + name + " from BigQuery",
        () -> {
          try {
            return call.get();
          } catch (ApiException refused) {
            switch (refused.getStatusCode().getCode()) {
              case UNAVAILABLE, DEADLINE_EXCEEDED, RESOURCE_EXHAUSTED, ABORTED, INTERNAL ->
                  throw new IOException(refused.getMessage());
              default -> throw failure(refused);
            }
          }
        });
  }

  private static ZferryException failure(ApiException refused) {
    ZferryException.Kind kind =
        switch (refused.getStatusCode().getCode()) {
          case INVALID_ARGUMENT, NOT_FOUND, PERMISSION_DENIED, UNAUTHENTICATED ->
              ZferryException.Kind.SETUP;
          default -> ZferryException.Kind.SERVICE;
        };
    return new ZferryException(
        kind, "BigQuery's Storage Read API answered: " + refused.getMessage(), refused);
  }
}

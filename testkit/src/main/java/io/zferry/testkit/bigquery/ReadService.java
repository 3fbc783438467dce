package io.zferry.testkit.bigquery;

import static java.util.Objects.requireNonNull;

import com.google.cloud.bigquery.storage.v1.AvroRows;
import com.google.cloud.bigquery.storage.v1.AvroSchema;
import com.google.cloud.bigquery.storage.v1.BigQueryReadGrpc;
import com.google.cloud.bigquery.storage.v1.CreateReadSessionRequest;
import com.google.cloud.bigquery.storage.v1.DataFormat;
import com.google.cloud.bigquery.storage.v1.ReadRowsRequest;
import com.google.cloud.bigquery.storage.v1.ReadRowsResponse;
import com.google.cloud.bigquery.storage.v1.ReadSession;
import com.google.cloud.bigquery.storage.v1.ReadStream;
import com.google.gson.JsonObject;
import com.google.protobuf.ByteString;
import io.grpc.Server;
import io.grpc.Status;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.StreamObserver;
import io.zferry.testkit.ApiError;
import io.zferry.testkit.Permissions;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * BigQuery's Storage Read API, on a loopback port of its own. Several streams get a table's rows
 * dealt out in turn, so a client that wants an order must ask for one stream.
 */
public final class ReadService extends BigQueryReadGrpc.BigQueryReadImplBase
    implements AutoCloseable {
  private static final int MOST_STREAMS = 3;
  private static final int BLOCK_ROWS = 100;
  private static final Pattern TABLE =
      Pattern.compile("projects/([^/]+)/datasets/([^/]+)/tables/([^/]+)");

  private final BigQueryService bigQuery;
  private final Permissions permissions;
  private final Server server;
  private final Map<String, Result> streams = new ConcurrentHashMap<>();
  private final AtomicInteger breaks = new AtomicInteger();
  private final AtomicBoolean endsEarly = new AtomicBoolean();

  public ReadService(BigQueryService bigQuery) throws IOException {
    this(bigQuery, new Permissions());
  }

  public ReadService(BigQueryService bigQuery, Permissions permissions) throws IOException {
    this.permissions = permissions;
    this.bigQuery = bigQuery;
    server =
        NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
            .addService(this)
            .build()
            .start();
  }

  public String endpoint() {
    return "http://localhost:" + server.getPort() + "/";
  }

  /** Breaks each of the next reads after its first block. */
  public void breakNextReads(int count) {
    breaks.set(count);
  }

  /** Ends every read after its first block, as if it were whole. */
  public void endReadsEarly() {
    endsEarly.set(true);
  }

  @Override
  public void createReadSession(
      CreateReadSessionRequest request, StreamObserver<ReadSession> reply) {
    Matcher name = TABLE.matcher(request.getReadSession().getTable());
    if (!name.matches()
        || !request.getParent().matches("projects/[^/]+")
        || request.getReadSession().getDataFormat() != DataFormat.AVRO) {
      reply.onError(Status.INVALID_ARGUMENT.withDescription(request.toString()).asException());
      return;
    }
    Result table;
    try {
      String project = request.getParent().replace("projects/", "");
      permissions.requireEnabled("bigquerystorage.googleapis.com", project);
      permissions.require("bigquery.readsessions.create", project);
      table = bigQuery.read(name.replaceFirst("$1.$2.$3"));
    } catch (ApiError refusal) {
      boolean missing = Json.text(refusal.detail(), "reason").equals("notFound");
      Status status = missing ? Status.NOT_FOUND : Status.PERMISSION_DENIED;
      reply.onError(status.withDescription(refusal.getMessage()).asException());
      return;
    }
    int allowed =
        request.getMaxStreamCount() == 0
            ? MOST_STREAMS
            : Math.min(MOST_STREAMS, request.getMaxStreamCount());
    int count = Math.min(allowed, table.rows().size());
    boolean named =
        request
            .getReadSession()
            .getReadOptions()
            .getAvroSerializationOptions()
            .getEnableDisplayNameAttribute();
    ReadSession.Builder session =
        ReadSession.newBuilder()
            .setAvroSchema(
                AvroSchema.newBuilder()
                    .setSchema(AvroTable.schema(table.fields(), named).toString()));
    for (int stream = 0; stream < count; stream++) {
      String id =
          request.getParent()
              + "/locations/us/sessions/"
              + UUID.randomUUID()
              + "/streams/"
              + stream;
      List<JsonObject> rows =
          IntStream.iterate(stream, row -> row < table.rows().size(), row -> row + count)
              .mapToObj(table.rows()::get)
              .toList();
      streams.put(id, new Result(table.fields(), rows));
      session.addStreams(ReadStream.newBuilder().setName(id));
    }
    reply.onNext(session.build());
    reply.onCompleted();
  }

  @Override
  public void readRows(ReadRowsRequest request, StreamObserver<ReadRowsResponse> reply) {
    Result stream = requireNonNull(streams.get(request.getReadStream()));
    for (int first = (int) request.getOffset(); first < stream.rows().size(); first += BLOCK_ROWS) {
      List<JsonObject> rows =
          stream.rows().subList(first, Math.min(stream.rows().size(), first + BLOCK_ROWS));
      ByteString bytes = ByteString.copyFrom(AvroTable.bytes(stream.fields(), rows));
      reply.onNext(
          ReadRowsResponse.newBuilder()
              .setRowCount(rows.size())
              .setAvroRows(AvroRows.newBuilder().setSerializedBinaryRows(bytes))
              .build());
      if (breaks.getAndUpdate(left -> Math.max(0, left - 1)) > 0) {
        reply.onError(Status.UNAVAILABLE.asException());
        return;
      } else if (endsEarly.get()) {
        break;
      }
    }
    reply.onCompleted();
  }

  @Override
  public void close() {
    server.shutdownNow();
  }
}

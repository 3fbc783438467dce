package com.example;

import static org.junit.Assert.assertEquals;

import com.google.api.services.bigquery.model.TableReference;
import com.google.api.services.bigquery.model.TableRow;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.extensions.gcp.auth.NoopCredentialFactory;
import org.apache.beam.sdk.extensions.gcp.options.GcpOptions;
import org.apache.beam.sdk.io.gcp.testing.FakeBigQueryServices;
import org.apache.beam.sdk.io.gcp.testing.FakeDatasetService;
import org.apache.beam.sdk.io.gcp.testing.FakeJobService;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Runs on Beam's fake BigQuery, which is in memory. */
public class ShippedOrdersTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void shippedOrdersArriveWithExactAmounts() throws Exception {
    FakeDatasetService.setUp();
    FakeDatasetService tables = new FakeDatasetService();
    tables.createDataset("bank", "books", "", "", null);
    FakeBigQueryServices bigQuery =
        new FakeBigQueryServices().withDatasetService(tables).withJobService(new FakeJobService());
    GcpOptions options = PipelineOptionsFactory.as(GcpOptions.class);
    options.setProject("bank");
    options.setCredentialFactoryClass(NoopCredentialFactory.class);
    options.setTempLocation(folder.getRoot().getPath());

    Pipeline pipeline = Pipeline.create(options);
    ShippedOrders.read(pipeline, "../orders.dat", "../orders.cpy")
        .apply(ShippedOrders.write("bank:books.shipped").withTestServices(bigQuery));
    pipeline.run().waitUntilFinish();

    List<TableRow> rows = tables.getAllRows("bank", "books", "shipped");
    assertEquals(184, rows.size());
    assertEquals(
        new BigDecimal("180165.90"),
        rows.stream()
            .map(row -> new BigDecimal((String) row.get("amount")))
            .reduce(BigDecimal.ZERO, BigDecimal::add));
    TableRow first =
        rows.stream().filter(row -> row.get("order_no").equals("500001")).findAny().orElseThrow();
    assertEquals("2026-03-02", first.get("ordered_on"));
    assertEquals("Sevilla", ((Map<?, ?>) first.get("customer")).get("city"));
    assertEquals(3, ((List<?>) first.get("order_line")).size());
    TableReference table =
        new TableReference().setProjectId("bank").setDatasetId("books").setTableId("shipped");
    assertEquals(
        List.of("INT64", "DATE", "STRUCT", "STRING", "STRUCT", "NUMERIC"),
        tables.getTable(table).getSchema().getFields().stream()
            .map(field -> field.getType())
            .toList());
  }
}

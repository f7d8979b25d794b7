using System.Net;
using System.Net.Http.Json;
using Microsoft.AspNetCore.Mvc.Testing;
using Shop.Services;

[assembly: Parallelize]

namespace Shop.Api.Tests;

[TestClass]
public sealed class ProductsApiTests : IDisposable
{
    private readonly WebApplicationFactory<Program> server = new();

    [TestMethod]
    [DataRow("/products/tea", HttpStatusCode.OK)]
    [DataRow("/products/coffee", HttpStatusCode.NotFound)]
    [DataRow("/products/tea/quote/41", HttpStatusCode.Conflict)]
    public async Task AnswersWithStatus(string path, HttpStatusCode status) =>
        Assert.AreEqual(status, (await server.CreateClient().GetAsync(path)).StatusCode);

    [TestMethod]
    public async Task QuotesWithDiscountAndShipping() =>
        Assert.AreEqual(13, (await server.CreateClient().GetFromJsonAsync<Quote>("/products/tea/quote/2"))?.Total);

    public void Dispose() => server.Dispose();
}

using Shop.Domain;
using Shop.Services;

var builder = WebApplication.CreateBuilder(args);
builder.Services.AddSingleton(new Stock().Receive(new Product("tea", 5, 250), 40));
builder.Services.AddSingleton<IDiscount>(new PercentOff(10));
builder.Services.AddSingleton<Checkout>();

var app = builder.Build();
app.MapGet("/products/{sku}", (string sku, Stock stock) =>
    stock.Find(sku) is { } product ? Results.Ok(product) : Results.NotFound());
app.MapGet("/products/{sku}/quote/{quantity:min(1)}", (string sku, int quantity, Stock stock, Checkout checkout) =>
    stock.Find(sku) is not { } product ? Results.NotFound()
    : checkout.Price(new Basket().Add(product, quantity)) is { } quote ? Results.Ok(quote)
    : Results.Conflict());
app.Run();

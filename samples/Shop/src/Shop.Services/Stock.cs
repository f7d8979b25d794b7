using System.Collections.Concurrent;
using Shop.Domain;

namespace Shop.Services;

public sealed class Stock
{
    private readonly ConcurrentDictionary<string, Line> shelves = new();

    public Stock Receive(Product product, int quantity)
    {
        shelves.AddOrUpdate(product.Sku, new Line(product, quantity), (_, held) => new Line(product, held.Quantity + quantity));
        return this;
    }

    public Product? Find(string sku) => shelves.GetValueOrDefault(sku)?.Product;

    public bool Covers(Basket basket) =>
        basket.Lines.All(line => shelves.TryGetValue(line.Product.Sku, out var held) && held.Quantity >= line.Quantity);
}

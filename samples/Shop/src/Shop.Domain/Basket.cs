namespace Shop.Domain;

public sealed record Product(string Sku, decimal Price, int Grams);

public sealed record Line(Product Product, int Quantity);

public sealed class Basket
{
    private readonly List<Line> lines = [];

    public IReadOnlyList<Line> Lines => lines;

    public decimal Subtotal => lines.Sum(line => line.Product.Price * line.Quantity);

    public int Grams => lines.Sum(line => line.Product.Grams * line.Quantity);

    public Basket Add(Product product, int quantity = 1)
    {
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(quantity);
        var held = lines.Find(line => line.Product.Sku == product.Sku)?.Quantity ?? 0;
        Remove(product.Sku);
        lines.Add(new Line(product, held + quantity));
        return this;
    }

    public void Remove(string sku) => lines.RemoveAll(line => line.Product.Sku == sku);
}

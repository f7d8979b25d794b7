using Shop.Domain;

namespace Shop.Services;

public sealed record Quote(decimal Goods, decimal Shipping)
{
    public decimal Total => Goods + Shipping;
}

public sealed class Checkout(Stock stock, IDiscount discount)
{
    /// <summary>The price of a basket, or null if the stock does not cover it.</summary>
    public Quote? Price(Basket basket) =>
        stock.Covers(basket) ? new Quote(basket.Subtotal - discount.AmountOff(basket), Shipping.Cost(basket)) : null;
}

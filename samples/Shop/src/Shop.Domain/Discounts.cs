namespace Shop.Domain;

public interface IDiscount
{
    decimal AmountOff(Basket basket);
}

public sealed class NoDiscount : IDiscount
{
    public decimal AmountOff(Basket basket) => 0;
}

public sealed class PercentOff(int percent) : IDiscount
{
    public decimal AmountOff(Basket basket) => Math.Round(basket.Subtotal * percent / 100, 2);
}

public sealed class ThreeForTwo : IDiscount
{
    public decimal AmountOff(Basket basket)
    {
        decimal amount = 0;
        foreach (var line in basket.Lines)
        {
            var free = line.Quantity / 3;
            amount += free * line.Product.Price;
        }

        return amount;
    }
}

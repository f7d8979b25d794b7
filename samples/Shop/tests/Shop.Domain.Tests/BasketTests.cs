using static Shop.Domain.Tests.Products;

namespace Shop.Domain.Tests;

public class BasketTests
{
    [Fact]
    public void SumsPrices() => Assert.Equal(40, new Basket().Add(Tea, 2).Add(Kettle).Subtotal);

    [Fact]
    public void SumsWeights() => Assert.Equal(3000, new Basket().Add(Tea, 2).Add(Kettle).Grams);

    [Fact]
    public void KeepsOneLineForEachProduct() => Assert.Equal(3, new Basket().Add(Tea).Add(Tea, 2).Lines.Single().Quantity);

    [Fact]
    public void RefusesAQuantityOfZero() => Assert.Throws<ArgumentOutOfRangeException>(() => new Basket().Add(Tea, 0));

    [Fact]
    public void RemovesAProduct()
    {
        var basket = new Basket().Add(Tea).Add(Kettle);
        basket.Remove("kettle");
        Assert.Equal(5, basket.Subtotal);
    }
}

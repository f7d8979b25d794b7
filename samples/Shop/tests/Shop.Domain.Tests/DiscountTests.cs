using static Shop.Domain.Tests.Products;

namespace Shop.Domain.Tests;

public class DiscountTests
{
    [Fact]
    public void PercentAppliesToTheWholeBasket() => Assert.Equal(3.5m, new PercentOff(10).AmountOff(new Basket().Add(Tea).Add(Kettle)));

    [Theory]
    [InlineData(2, 0)]
    [InlineData(3, 5)]
    [InlineData(7, 10)]
    public void EveryThirdIsFree(int quantity, int amount) => Assert.Equal(amount, new ThreeForTwo().AmountOff(new Basket().Add(Tea, quantity)));

    [Fact]
    public void ThreeForTwoDoesNotMixProducts() => Assert.Equal(0, new ThreeForTwo().AmountOff(new Basket().Add(Tea, 2).Add(Kettle)));
}

using static Shop.Domain.Tests.Products;

namespace Shop.Domain.Tests;

public class ShippingTests
{
    [Fact]
    public void LightParcelIsCheap() => Assert.Equal(4, Shipping.Cost(new Basket().Add(Tea)));

    [Fact]
    public void HeavyParcelCostsMore() => Assert.Equal(9, Shipping.Cost(new Basket().Add(Kettle)));

    [Fact]
    public void LargeOrderShipsFree() => Assert.Equal(0, Shipping.Cost(new Basket().Add(Kettle, 2)));
}
